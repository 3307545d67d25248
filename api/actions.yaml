# Every action, by its permanent ID. `E` stands for /environments/{id}. An entry holds only what
# differs from the rules; `deno task generate` applies them.

leftOut:
  HEAD /health: The same check as app.health, with no answer to read.
  POST E/image-updates/check/{imageId}: The same check as image_update.check_by_id.
  GET /templates/all: The same templates as template.list, without paging.
  POST E/uploads/{kind}: A step of a chunked upload, which the upload actions take by themselves.
  PUT E/uploads/{kind}/{uploadId}/chunks/{index}: A step of a chunked upload, which the upload actions take by themselves.

actions:
  activity.list:
    route: GET E/activities
    title: List background activities
  activity.get:
    route: GET E/activities/{activityId}
    title: Get an activity and its messages
  activity.cancel:
    route: POST E/activities/{activityId}/cancel
    title: Cancel a running activity
    kind: destructive
    note: Work stops where it is. A deploy can be left half done, and a backup leaves an unlisted archive.
  activity.clear_history:
    route: DELETE E/activities/history
    title: Clear the activity history
  activity.wait:
    title: Wait for long work to end
    kind: read
    needs: [activity.get]

  api_key.list:
    route: GET /api-keys
    title: List API keys
  api_key.get:
    route: GET /api-keys/{id}
    title: Get an API key's details
  api_key.create:
    route: POST /api-keys
    title: Create an API key
    reveals: [key]
  api_key.update:
    route: PUT /api-keys/{id}
    title: Update an API key
  api_key.delete:
    route: DELETE /api-keys/{id}
    title: Delete an API key

  account.get:
    route: GET /auth/me
    title: Get my user account
    note: Shows the rights of the key's owner, not those of the key.
  account.update:
    route: PUT /auth/me/profile
    title: Update my profile
  account.change_password:
    route: POST /auth/password
    title: Change my password
  account.upload_avatar:
    route: POST /auth/me/avatar
    title: Upload my avatar
  account.delete_avatar:
    route: DELETE /auth/me/avatar
    title: Delete my avatar
  account.list_api_keys:
    route: GET /auth/me/api-keys
    title: List my personal API keys
  account.create_api_key:
    route: POST /auth/me/api-keys
    title: Create a personal API key
    reveals: [key]
  account.delete_api_key:
    route: DELETE /auth/me/api-keys/{id}
    title: Delete one of my personal API keys

  app.version:
    route: GET /version
    title: Get Arcane's version
  app.build_info:
    route: GET /app-version
    title: Get Arcane's build details and the newest release
  app.health:
    route: GET /health
    title: Check that Arcane is up
  app.ready:
    route: GET /health/ready
    title: Check that Arcane is ready to serve

  app_image.favicon:
    route: GET /app-images/favicon
    title: Download the favicon
  app_image.logo:
    route: GET /app-images/logo
    title: Download the logo
  app_image.email_logo:
    route: GET /app-images/logo-email
    title: Download the logo used in emails
  app_image.default_avatar:
    route: GET /app-images/profile
    title: Download the default avatar
  app_image.pwa_icon:
    route: GET /app-images/pwa/{filename}
    title: Download a web app icon

  auth.login:
    route: POST /auth/login
    title: Sign in with a username and password
    reveals: [token, refreshToken]
  auth.logout:
    route: POST /auth/logout
    title: Sign out
  auth.logout_all:
    route: POST /auth/sessions/logout-all
    title: End all my other sessions
    kind: destructive
  auth.refresh:
    route: POST /auth/refresh
    title: Renew a session token
    reveals: [token, refreshToken]

  build.list:
    route: GET E/images/builds
    title: List past image builds
  build.get:
    route: GET E/images/builds/{buildId}
    title: Get an image build and its output

  build_file.list:
    route: GET E/builds/browse
    title: List files in the build workspace
  build_file.get:
    route: GET E/builds/browse/content
    title: Read a file in the build workspace
  build_file.download:
    route: GET E/builds/browse/download
    title: Download a file from the build workspace
  build_file.upload:
    route: POST E/builds/browse/upload
    title: Upload a file to the build workspace
    kind: destructive
    note: Overwrites a file of the same name.
  build_file.create_folder:
    route: POST E/builds/browse/mkdir
    title: Create a folder in the build workspace
  build_file.delete:
    route: DELETE E/builds/browse
    title: Delete a file or folder in the build workspace

  container.list:
    route: GET E/containers
    title: List containers
  container.get:
    route: GET E/containers/{containerId}
    title: Inspect a container
  container.counts:
    route: GET E/containers/counts
    title: Count containers by state
  container.diagnose:
    title: Explain why a container restarts, is unhealthy or stopped
    kind: read
    needs: [container.get]
    uses: [container.logs, container.list]
  container.logs:
    route: SOCKET E/ws/containers/{containerId}/logs
    title: Read or search a container's logs
    uses: [container.get]
  container.download_logs:
    route: GET E/containers/{containerId}/logs/download
    title: Download a container's whole log
  container.stats:
    route: SOCKET E/ws/containers/{containerId}/stats
    title: Get a container's CPU and memory use
  container.processes:
    route: GET E/containers/{containerId}/processes
    title: List the processes in a container
  container.create:
    route: POST E/containers
    title: Create and start a container
  container.start:
    route: POST E/containers/{containerId}/start
    title: Start a container
  container.stop:
    route: POST E/containers/{containerId}/stop
    title: Stop a container
  container.restart:
    route: POST E/containers/{containerId}/restart
    title: Restart a container
  container.pause:
    route: POST E/containers/{containerId}/pause
    title: Pause a container
  container.unpause:
    route: POST E/containers/{containerId}/unpause
    title: Resume a paused container
  container.kill:
    route: POST E/containers/{containerId}/kill
    title: Kill container
  container.delete:
    route: DELETE E/containers/{containerId}
    title: Delete a container
  container.redeploy:
    route: POST E/containers/{containerId}/redeploy
    title: Pull a container's image and recreate it
    kind: destructive
  container.edit_config:
    route: GET E/containers/{containerId}/edit-config
    title: Get a container's editable configuration
  container.edit:
    route: POST E/containers/{containerId}/edit
    title: Recreate a container with a changed configuration
    kind: destructive
  container.commit:
    route: POST E/containers/{containerId}/commit
    title: Save a container as an image
  container.set_auto_update:
    route: PUT E/containers/{containerId}/auto-update
    title: Turn a container's automatic updates on or off
  container.generate_compose:
    route: POST E/containers/generate-compose
    title: Write a Compose file from existing containers
    kind: read
  container.start_all:
    route: POST E/system/containers/start-all
    title: Start all containers
    note: Exited one-off containers run again too.
  container.start_stopped:
    route: POST E/system/containers/start-stopped
    title: Start all stopped containers
  container.stop_all:
    route: POST E/system/containers/stop-all
    title: Stop all containers
    kind: destructive
    note: Stops every container but Arcane's own.

  customize.categories:
    route: GET /customize/categories
    title: List the customization pages
  customize.search:
    route: POST /customize/search
    title: Search the customization pages
    kind: read

  dashboard.get:
    route: GET E/dashboard
    title: Get an environment's dashboard

  diagnostics.get:
    route: GET /diagnostics
    title: Get Arcane's own runtime diagnostics
  diagnostics.logs:
    route: GET /diagnostics/logs
    title: Read Arcane's own log
  diagnostics.actors:
    route: GET E/diagnostics/actors
    title: List Arcane's background workers

  environment.list:
    route: GET /environments
    title: List environments (Docker hosts)
  environment.get:
    route: GET E
    title: Get an environment
  environment.create:
    route: POST /environments
    title: Add an environment
    reveals: [apiKey]
  environment.update:
    route: PUT E
    title: Update an environment
    kind: destructive
    when: [{ argument: regenerateApiKey, is: [true] }]
    reveals: [apiKey]
  environment.delete:
    route: DELETE E
    title: Delete an environment
  environment.test:
    route: POST E/test
    title: Test the connection to an environment
  environment.version:
    route: GET E/version
    title: Get the version of an environment's agent
  environment.sync:
    route: POST E/sync
    title: Push registries and Git repositories to an environment
  environment.heartbeat:
    route: POST E/heartbeat
    title: Record a heartbeat for an environment
  environment.pair:
    route: POST /environments/pair
    title: Complete an agent's pairing
    credential: argument
  environment.pair_agent:
    route: POST E/agent/pair
    title: Get or rotate the local agent token
    kind: destructive
    when: [{ argument: rotate, is: [true] }]
    reveals: [token]
  environment.deployment:
    route: GET E/deployment
    title: Get the commands that install an agent
    reveals: ["*"]
  environment.download_mtls_bundle:
    route: GET E/deployment/mtls/bundle
    title: Download an edge agent's mTLS bundle
    reveals: ["*"]
  environment.download_mtls_file:
    route: GET E/deployment/mtls/{fileName}
    title: Download one of an edge agent's mTLS files
    reveals: ["*"]
  environment.download_mtls_ca:
    route: GET /edge-mtls/ca
    title: Download the edge mTLS authority's certificate

  event.list:
    route: GET /events
    title: List events (the audit log)
  event.list_for_environment:
    route: GET /events/environment/{environmentId}
    title: List one environment's events
  event.stats:
    route: GET /events/stats
    title: Count events by severity
  event.listen:
    route:
      - GET E/activities/stream
      - GET /stream
    title: Listen to live activity for a few seconds
  event.create:
    route: POST /events
    title: Record an event from an agent
    credential: argument
  event.delete:
    route: DELETE /events/{eventId}
    title: Delete an event

  federated_credential.list:
    route: GET /federated-credentials
    title: List federated credentials
  federated_credential.get:
    route: GET /federated-credentials/{id}
    title: Get a federated credential
  federated_credential.create:
    route: POST /federated-credentials
    title: Create a federated credential
  federated_credential.update:
    route: PUT /federated-credentials/{id}
    title: Update a federated credential
  federated_credential.delete:
    route: DELETE /federated-credentials/{id}
    title: Delete a federated credential

  fleet.overview:
    title: Find what is wrong in every environment
    kind: read
    needs: [environment.list, container.list]
    uses: [project.list, swarm.status, swarm_service.list, swarm_service.tasks]

  git_repository.list:
    route: GET /customize/git-repositories
    title: List Git repositories
  git_repository.get:
    route: GET /customize/git-repositories/{id}
    title: Get a Git repository
  git_repository.create:
    route: POST /customize/git-repositories
    title: Add a Git repository
  git_repository.update:
    route: PUT /customize/git-repositories/{id}
    title: Update a Git repository
  git_repository.delete:
    route: DELETE /customize/git-repositories/{id}
    title: Delete a Git repository
  git_repository.test:
    route: POST /customize/git-repositories/{id}/test
    title: Test access to a Git repository
  git_repository.branches:
    route: GET /customize/git-repositories/{id}/branches
    title: List a Git repository's branches
  git_repository.files:
    route: GET /customize/git-repositories/{id}/files
    title: List the files in a Git repository
  git_repository.replace_all:
    route: POST /git-repositories/sync
    title: Replace the whole list of Git repositories
    kind: destructive
    note: Deletes every repository that is not in the call.

  gitops_sync.list:
    route: GET E/gitops-syncs
    title: List GitOps syncs
  gitops_sync.get:
    route: GET E/gitops-syncs/{syncId}
    title: Get a GitOps sync
  gitops_sync.create:
    route: POST E/gitops-syncs
    title: Create a GitOps sync
  gitops_sync.update:
    route: PUT E/gitops-syncs/{syncId}
    title: Update a GitOps sync
  gitops_sync.delete:
    route: DELETE E/gitops-syncs/{syncId}
    title: Delete a GitOps sync
  gitops_sync.import:
    route: POST E/gitops-syncs/import
    title: Import several GitOps syncs
  gitops_sync.run:
    route: POST E/gitops-syncs/{syncId}/sync
    title: Sync a project from Git now
    kind: destructive
    note: Overwrites the project's files and can redeploy it.
  gitops_sync.status:
    route: GET E/gitops-syncs/{syncId}/status
    title: Get a GitOps sync's status
  gitops_sync.files:
    route: GET E/gitops-syncs/{syncId}/files
    title: List the files of a GitOps sync

  gitops_backup.list:
    route: GET E/gitops-syncs/{syncId}/backup/history
    title: List a project's backup commits in Git
  gitops_backup.get:
    route: GET E/gitops-syncs/{syncId}/backup/history/{commit}
    title: Get one backup commit
  gitops_backup.preview:
    route: GET E/gitops-syncs/{syncId}/backup/preview
    title: Preview the next backup to Git
  gitops_backup.resolve:
    route: POST E/gitops-syncs/{syncId}/backup/resolve
    title: Resolve a conflict in a backup to Git
    kind: destructive

  image.list:
    route: GET E/images
    title: List images
  image.get:
    route: GET E/images/{imageId}
    title: Inspect an image
  image.counts:
    route: GET E/images/counts
    title: Count images and their size
  image.history:
    route: GET E/images/{name}/history
    title: List an image's layers
  image.attestations:
    route: GET E/images/{name}/attestations
    title: Get an image's attestations (SBOM, provenance)
  image.search:
    route: GET E/images/search
    title: Search Docker Hub for images
  image.pull:
    route: POST E/images/pull
    title: Pull an image
  image.build:
    route: POST E/images/build
    title: Build an image
  image.tag:
    route: POST E/images/{name}/tag
    title: Tag an image
  image.export:
    route: GET E/images/{name}/export
    title: Save an image as a tar file
  image.upload:
    route: POST E/images/upload
    title: Load an image from a tar file
  image.delete:
    route: DELETE E/images/{imageId}
    title: Delete an image
  image.prune:
    route: POST E/images/prune
    title: Prune unused images
    lock: environment
    preview: system.prune_preview

  image_patch.list:
    route: GET E/images/patches
    title: List past image patches
  image_patch.targets:
    route: GET E/images/patch-targets
    title: List the images that can be patched
  image_patch.create:
    route: POST E/images/{imageId}/patch
    title: Patch an image's vulnerable packages

  image_update.summary:
    route: GET E/image-updates/summary
    title: Count the images that have an update
  image_update.list:
    route: GET E/image-updates/by-refs
    title: Get stored update results for image names
  image_update.check_ref:
    route: GET E/image-updates/check
    title: Check an image name for an update
    kind: write
  image_update.check_by_id:
    route: GET E/image-updates/check/{imageId}
    title: Check an image ID for an update
    kind: write
  image_update.check_batch:
    route: POST E/image-updates/check-batch
    title: Check several images for updates
  image_update.check_all:
    route: POST E/image-updates/check-all
    title: Check all images for updates

  job.list:
    route: GET E/jobs
    title: List background jobs
  job.run:
    route: POST E/jobs/{jobId}/run
    title: Run a background job now
    kind: destructive
    note: Some jobs prune, update or restart containers.
  job.restart:
    route: POST E/jobs/{jobId}/restart
    title: Restart a background job's worker
  job.get_schedules:
    route: GET E/job-schedules
    title: Get the schedules of background jobs
  job.update_schedules:
    route: PUT E/job-schedules
    title: Change the schedules of background jobs

  job_history.list:
    route: GET E/jobs/{jobId}/runs
    title: List a job's runs
  job_history.get:
    route: GET E/jobs/{jobId}/runs/{runId}
    title: Get one run of a job
  job_history.acknowledge:
    route: POST E/jobs/{jobId}/runs/{runId}/ack
    title: Acknowledge a job run
  job_history.cancel:
    route: POST E/jobs/{jobId}/runs/{runId}/cancel
    title: Cancel a job run
  job_history.resolve:
    route: POST E/jobs/{jobId}/runs/{runId}/resolve
    title: Mark a job run as resolved
  job_history.retry:
    route: POST E/jobs/{jobId}/runs/{runId}/retry
    title: Retry a job run
    kind: destructive
    note: Some jobs prune, update or restart containers.

  mfa.status:
    route: GET /auth/me/mfa
    title: Get my two-factor status
  mfa.enable:
    route: POST /auth/me/mfa/enable
    title: Turn on two-factor sign-in
    reveals: ["*"]
  mfa.disable:
    route: POST /auth/me/mfa/disable
    title: Turn off two-factor sign-in
    kind: destructive
  mfa.regenerate_codes:
    route: POST /auth/me/mfa/recovery-codes/regenerate
    title: Replace my recovery codes
    kind: destructive
    reveals: ["*"]
  mfa.begin_passkey:
    route: POST /auth/mfa/passkey/begin
    title: Begin a two-factor check with a passkey
  mfa.finish_passkey:
    route: POST /auth/mfa/passkey/finish
    title: Finish a two-factor check with a passkey
    reveals: [token, refreshToken]
  mfa.use_recovery_code:
    route: POST /auth/mfa/recovery
    title: Sign in with a recovery code
    reveals: [token, refreshToken]
    secretArguments: [code]

  mobile_push.status:
    route: GET /apns/status
    title: Get the mobile push status and devices
  mobile_push.create_pairing_token:
    route: POST /apns/pairing-token
    title: Create a token that pairs a phone
    reveals: ["*"]
  mobile_push.register_device:
    route: POST /apns/devices
    title: Register a phone for push notifications
  mobile_push.update_device:
    route: PATCH /apns/devices/{id}
    title: Update a phone's push settings
  mobile_push.delete_device:
    route: DELETE /apns/devices/{id}
    title: Remove a phone from push notifications
  mobile_push.test_device:
    route: POST /apns/devices/{id}/test
    title: Send a test push to a phone

  network.list:
    route: GET E/networks
    title: List networks
  network.get:
    route: GET E/networks/{networkId}
    title: Inspect a network
  network.counts:
    route: GET E/networks/counts
    title: Count networks by use
  network.topology:
    route: GET E/networks/topology
    title: Map which containers are on which networks
  network.create:
    route: POST E/networks
    title: Create a network
  network.connect:
    route: POST E/networks/{networkId}/connect
    title: Connect a container to a network
  network.disconnect:
    route: POST E/networks/{networkId}/disconnect
    title: Disconnect a container from a network
  network.delete:
    route: DELETE E/networks/{networkId}
    title: Delete a network
  network.prune:
    route: POST E/networks/prune
    title: Prune unused networks
    lock: environment
    preview: system.prune_preview

  notification.list:
    route: GET E/notifications/settings
    title: List notification providers
  notification.get:
    route: GET E/notifications/settings/{provider}
    title: Get a notification provider's settings
  notification.set:
    route: POST E/notifications/settings
    title: Set up or change a notification provider
  notification.delete:
    route: DELETE E/notifications/settings/{provider}
    title: Delete a notification provider
  notification.test:
    route: POST E/notifications/test/{provider}
    title: Send a test notification
  notification.dispatch:
    route: POST /notifications/dispatch
    title: Send an agent's notification through the manager
    credential: argument

  oidc.status:
    route: GET /oidc/status
    title: Get the single sign-on status
  oidc.config:
    route: GET /oidc/config
    title: Get the single sign-on client configuration
  oidc.begin_login:
    route: POST /oidc/url
    title: Get a single sign-on address
  oidc.finish_login:
    route: POST /oidc/callback
    title: Finish a single sign-on
    reveals: [token, refreshToken]
    secretArguments: [code]
  oidc.begin_device_login:
    route: POST /oidc/device/code
    title: Begin a single sign-on from a device
    reveals: [deviceCode]
  oidc.finish_device_login:
    route: POST /oidc/device/token
    title: Finish a single sign-on from a device
    reveals: [token, refreshToken]
    secretArguments: [deviceCode]

  oidc_mapping.list:
    route: GET /oidc/role-mappings
    title: List the mappings from SSO groups to roles
  oidc_mapping.create:
    route: POST /oidc/role-mappings
    title: Map an SSO group to a role
  oidc_mapping.update:
    route: PUT /oidc/role-mappings/{id}
    title: Update a mapping from an SSO group to a role
  oidc_mapping.delete:
    route: DELETE /oidc/role-mappings/{id}
    title: Delete a mapping from an SSO group to a role

  passkey.list:
    route: GET /auth/me/passkeys
    title: List my passkeys
  passkey.capabilities:
    route: GET /auth/me/passkeys/capabilities
    title: Get what my account can do with passkeys
  passkey.rename:
    route: PUT /auth/me/passkeys/{id}
    title: Rename a passkey
  passkey.delete:
    route: DELETE /auth/me/passkeys/{id}
    title: Delete a passkey
  passkey.begin_registration:
    route: POST /auth/me/passkeys/register/begin
    title: Begin adding a passkey
  passkey.finish_registration:
    route: POST /auth/me/passkeys/register/finish
    title: Finish adding a passkey
  passkey.begin_step_up:
    route: POST /auth/me/passkeys/reauth/begin
    title: Begin proving my identity again with a passkey
  passkey.finish_step_up:
    route: POST /auth/me/passkeys/reauth/finish
    title: Finish proving my identity again with a passkey
    reveals: [token]
  passkey.step_up_with_password:
    route: POST /auth/me/passkeys/reauth/password
    title: Prove my identity again with a password
    reveals: [token]
  passkey.login_availability:
    route: GET /auth/passkey/login/availability
    title: Check whether passkey sign-in is available
  passkey.begin_login:
    route: POST /auth/passkey/login/begin
    title: Begin a sign-in with a passkey
  passkey.finish_login:
    route: POST /auth/passkey/login/finish
    title: Finish a sign-in with a passkey
    reveals: [token, refreshToken]
  passkey.finish_mobile_login:
    route: POST /auth/passkey/mobile/finish
    title: Finish a phone's sign-in with a passkey
  passkey.exchange_mobile_login:
    route: POST /auth/passkey/mobile/exchange
    title: Exchange a phone's passkey sign-in for a session
    reveals: [token, refreshToken]
    secretArguments: [codeVerifier]

  podman.status:
    route: GET E/podman/status
    title: Check which Podman features are available
  podman.info:
    route: GET E/podman/info
    title: Get Podman's host information
  podman.auto_update_run:
    route: POST E/podman/autoupdate
    title: Run Podman's auto-update
    kind: destructive
    when: [{ argument: dryRun, is: [false, null] }]
  podman.kube_play:
    route: POST E/podman/kube/play
    title: Create pods from Kubernetes YAML
    kind: destructive
    when: [{ argument: replace, is: [true] }]
  podman.kube_down:
    route: POST E/podman/kube/down
    title: Remove the pods of a Kubernetes YAML
    kind: destructive
  podman.kube_generate:
    route: POST E/podman/kube/generate
    title: Write Kubernetes YAML from pods or containers
    kind: read

  podman_pod.list:
    route: GET E/podman/pods
    title: List Podman pods
  podman_pod.get:
    route: GET E/podman/pods/{podId}
    title: Inspect a Podman pod
  podman_pod.stats:
    route: GET E/podman/pods/stats
    title: Get the CPU and memory use of Podman pods
  podman_pod.processes:
    route: GET E/podman/pods/{podId}/top
    title: List the processes in a Podman pod
  podman_pod.create:
    route: POST E/podman/pods
    title: Create a Podman pod
  podman_pod.lifecycle:
    route: POST E/podman/pods/{podId}/{action}
    title: Start, stop, restart, pause or kill a Podman pod
    kind: destructive
    when: [{ argument: action, is: [kill] }]
  podman_pod.delete:
    route: DELETE E/podman/pods/{podId}
    title: Delete a Podman pod
  podman_pod.prune:
    route: POST E/podman/pods/prune
    title: Prune stopped Podman pods
    lock: environment

  podman_quadlet.list:
    route: GET E/podman/quadlets
    title: List Podman quadlets
  podman_quadlet.get:
    route: GET E/podman/quadlets/{name}
    title: Get a Podman quadlet
  podman_quadlet.file:
    route: GET E/podman/quadlets/{name}/file
    title: Read a quadlet's unit file
  podman_quadlet.create:
    route: POST E/podman/quadlets
    title: Install a Podman quadlet
  podman_quadlet.update:
    route: PUT E/podman/quadlets/{name}
    title: Replace a quadlet's unit file
  podman_quadlet.lifecycle:
    route: POST E/podman/quadlets/{name}/{action}
    title: Start, stop or restart a Podman quadlet
    kind: destructive
    when: [{ argument: action, is: [stop, restart] }]
  podman_quadlet.delete:
    route: DELETE E/podman/quadlets/{name}
    title: Delete a Podman quadlet

  podman_secret.list:
    route: GET E/podman/secrets
    title: List Podman secrets
  podman_secret.get:
    route: GET E/podman/secrets/{secretId}
    title: Get a Podman secret's details
  podman_secret.create:
    route: POST E/podman/secrets
    title: Create a Podman secret
    secretArguments: [data]
  podman_secret.update:
    route: PUT E/podman/secrets/{secretId}
    title: Replace a Podman secret's value
    kind: destructive
    secretArguments: [data]
  podman_secret.delete:
    route: DELETE E/podman/secrets/{secretId}
    title: Delete a Podman secret

  port.list:
    route: GET E/ports
    title: List published ports

  project.list:
    route: GET E/projects
    title: List Compose projects
  project.get:
    route: GET E/projects/{projectId}
    title: Get a Compose project
  project.counts:
    route: GET E/projects/counts
    title: Count projects by state
  project.references:
    route: GET E/projects/references
    title: List only the names and IDs of projects
  project.compose:
    route: GET E/projects/{projectId}/compose
    title: Read a project's Compose file and .env
  project.runtime:
    route: GET E/projects/{projectId}/runtime
    title: Get the state of a project's services
  project.updates:
    route: GET E/projects/{projectId}/updates
    title: Get a project's pending image updates
  project.logs:
    route: SOCKET E/ws/projects/{projectId}/logs
    title: Read or search a project's logs
    uses: [project.compose]
  project.create:
    route: POST E/projects
    title: Create a Compose project
  project.update:
    route: PUT E/projects/{projectId}
    title: Rename a project or replace its Compose file or .env
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    lock: project
    uses: [project.compose]
  project.set_env:
    title: Set variables in a project's .env
    kind: write
    lock: project
    needs: [project.compose, project.update]
  project.unset_env:
    title: Remove variables from a project's .env
    kind: destructive
    lock: project
    needs: [project.compose, project.update]
  project.edit_compose:
    title: Replace a piece of a project's Compose file
    kind: write
    lock: project
    needs: [project.compose, project.update]
  project.up:
    route: POST E/projects/{projectId}/up
    title: Deploy or start a project
    kind: destructive
    when: [
      { argument: recreateVolumes, is: [true] },
      { argument: forceRecreate, is: [true] },
      { argument: removeOrphans, is: [true] },
    ]
    lock: project
    uses: [project.runtime, project.logs, container.get, container.logs]
  project.down:
    route: POST E/projects/{projectId}/down
    title: Stop a project and remove its containers
    kind: destructive
    lock: project
  project.restart:
    route: POST E/projects/{projectId}/restart
    title: Restart a project
    lock: project
    uses: [project.runtime, project.logs, container.get, container.logs]
  project.redeploy:
    route: POST E/projects/{projectId}/redeploy
    title: "Update a project: pull its images and recreate it"
    kind: destructive
    lock: project
    uses: [project.pull, project.runtime, project.logs, container.get, container.logs]
  project.update_services:
    route: POST E/projects/{projectId}/update-services
    title: Pull and recreate some of a project's services
    kind: destructive
    lock: project
  project.pull:
    route: POST E/projects/{projectId}/pull
    title: Pull a project's images
    lock: project
  project.build:
    route: POST E/projects/{projectId}/build
    title: Build a project's images
    lock: project
  project.archive:
    route: POST E/projects/{projectId}/archive
    title: Archive a project
    lock: project
  project.unarchive:
    route: POST E/projects/{projectId}/unarchive
    title: Bring back an archived project
    lock: project
  project.destroy:
    route: DELETE E/projects/{projectId}/destroy
    title: Destroy a project
    lock: project
  project.list_tags:
    route: GET E/projects/tags
    title: List the tags of all projects
  project.set_tag:
    route: PATCH E/projects/{projectId}/tags
    title: Add or remove a project's tag

  project_file.list:
    route:
      - GET E/projects/{projectId}/files
      - GET E/projects/{projectId}/workspace
    title: List a project's files
  project_file.get:
    route:
      - GET E/projects/{projectId}/file
      - GET E/projects/{projectId}/workspace/file
    title: Read a file of a project
  project_file.download:
    route: GET E/projects/{projectId}/workspace/file/download
    title: Download a file of a project
  project_file.update:
    route:
      - PUT E/projects/{projectId}/includes
      - PUT E/projects/{projectId}/workspace
    title: Replace the text of a project's file
    kind: destructive
    lock: project
  project_file.change:
    route: PUT E/projects/{projectId}/workspace
    title: Create, move, rename or delete a project's files
    kind: destructive
    lock: project

  registry.list:
    route: GET /container-registries
    title: List container registries
  registry.get:
    route: GET /container-registries/{id}
    title: Get a container registry
  registry.create:
    route: POST /container-registries
    title: Add a container registry
  registry.update:
    route: PUT /container-registries/{id}
    title: Update a container registry
  registry.delete:
    route: DELETE /container-registries/{id}
    title: Delete a container registry
  registry.test:
    route: POST /container-registries/{id}/test
    title: Test a registry's credentials
  registry.pull_usage:
    route: GET /container-registries/pull-usage
    title: Get registry pull counts and rate limits
  registry.repositories:
    route: GET /container-registries/{id}/repositories
    title: List the repositories in a registry
  registry.tags:
    route: GET /container-registries/{id}/tags
    title: List a repository's tags in a registry
  registry.delete_tag:
    route: DELETE /container-registries/{id}/tags
    title: Delete a tag from a registry
  registry.replace_all:
    route: POST /container-registries/sync
    title: Replace the whole list of registries
    kind: destructive
    note: Deletes every registry that is not in the call.

  role.list:
    route: GET /roles
    title: List roles
  role.get:
    route: GET /roles/{id}
    title: Get a role
  role.permissions:
    route: GET /roles/available-permissions
    title: List the permissions that a role can have
  role.create:
    route: POST /roles
    title: Create a role
  role.update:
    route: PUT /roles/{id}
    title: Update a role
  role.delete:
    route: DELETE /roles/{id}
    title: Delete a role

  s3_destination.list:
    route: GET /backups/s3
    title: List S3 backup destinations
  s3_destination.options:
    route: GET /backups/s3/options
    title: List only the names and IDs of S3 destinations
  s3_destination.get:
    route: GET /backups/s3/{id}
    title: Get an S3 destination
  s3_destination.in_use:
    route: GET /backups/s3/{id}/in-use
    title: Check whether an S3 destination is in use
  s3_destination.create:
    route: POST /backups/s3
    title: Add an S3 backup destination
  s3_destination.update:
    route: PUT /backups/s3/{id}
    title: Update an S3 destination
  s3_destination.delete:
    route: DELETE /backups/s3/{id}
    title: Delete an S3 destination
  s3_destination.test:
    route: POST /backups/s3/{id}/test
    title: Test a saved S3 destination
  s3_destination.test_settings:
    route: POST /backups/s3/test
    title: Test S3 settings without saving them
  s3_destination.replace_all:
    route: POST /backups/s3/sync
    title: Replace the whole list of S3 destinations
    kind: destructive
    note: Deletes every destination that is not in the call.

  settings.get:
    route: GET E/settings
    title: Get an environment's settings
  settings.public:
    route: GET E/settings/public
    title: Get the public settings
    credential: caller
  settings.update:
    route: PUT E/settings
    title: Change settings
    kind: destructive
    note: Settings can lock people out and schedule prunes or updates.
  settings.categories:
    route: GET /settings/categories
    title: List the settings pages
  settings.search:
    route: POST /settings/search
    title: Find a setting by keyword
    kind: read

  swarm.status:
    route: GET E/swarm/status
    title: Check whether Swarm mode is on
  swarm.info:
    route: GET E/swarm/info
    title: Inspect the swarm
  swarm.init:
    route: POST E/swarm/init
    title: Create a swarm
    kind: destructive
    when: [{ argument: forceNewCluster, is: [true] }]
  swarm.update:
    route: PUT E/swarm/spec
    title: Update the swarm's settings
    kind: destructive
    when: [
      { argument: rotateManagerToken, is: [true] },
      { argument: rotateWorkerToken, is: [true] },
      { argument: rotateManagerUnlockKey, is: [true] },
    ]
  swarm.join:
    route: POST E/swarm/join
    title: Join a swarm
  swarm.join_candidates:
    route: GET E/swarm/join-candidates
    title: List the environments that can join the swarm
  swarm.join_environments:
    route: POST E/swarm/join-environments
    title: Add environments to the swarm
  swarm.leave:
    route: POST E/swarm/leave
    title: Leave the swarm
    kind: destructive
  swarm.join_tokens:
    route: GET E/swarm/join-tokens
    title: Get the swarm's join tokens
    reveals: [worker, manager]
  swarm.rotate_join_tokens:
    route: POST E/swarm/join-tokens/rotate
    title: Rotate the swarm's join tokens
    kind: destructive
  swarm.unlock:
    route: POST E/swarm/unlock
    title: Unlock a locked swarm
  swarm.unlock_key:
    route: GET E/swarm/unlock-key
    title: Get the swarm's unlock key
    reveals: [unlockKey]

  swarm_config.list:
    route: GET E/swarm/configs
    title: List Swarm configs
  swarm_config.get:
    route: GET E/swarm/configs/{configId}
    title: Get a Swarm config
  swarm_config.create:
    route: POST E/swarm/configs
    title: Create a Swarm config
    secretArguments: [spec.Data]
  swarm_config.update:
    route: PUT E/swarm/configs/{configId}
    title: Update a Swarm config
  swarm_config.delete:
    route: DELETE E/swarm/configs/{configId}
    title: Delete a Swarm config

  swarm_node.list:
    route: GET E/swarm/nodes
    title: List Swarm nodes
  swarm_node.get:
    route: GET E/swarm/nodes/{nodeId}
    title: Inspect a Swarm node
  swarm_node.tasks:
    route: GET E/swarm/nodes/{nodeId}/tasks
    title: List the tasks on a Swarm node
  swarm_node.identity:
    route: GET /swarm/node-identity
    title: Get this host's Swarm node identity
  swarm_node.update:
    route: PATCH E/swarm/nodes/{nodeId}
    title: Drain, activate, label or rename a Swarm node
    kind: destructive
    when: [{ argument: availability, is: [drain] }, { argument: role, is: [worker] }]
  swarm_node.promote:
    route: POST E/swarm/nodes/{nodeId}/promote
    title: Promote a node to manager
  swarm_node.demote:
    route: POST E/swarm/nodes/{nodeId}/demote
    title: Demote a manager to worker
    kind: destructive
  swarm_node.delete:
    route: DELETE E/swarm/nodes/{nodeId}
    title: Remove a node from the swarm
  swarm_node.agent_deployment_create:
    route: POST E/swarm/nodes/{nodeId}/agent/deployment
    title: Get the commands that install a node's agent
    kind: destructive
    when: [{ argument: rotate, is: [true] }]
    reveals: ["*"]
  swarm_node.agent_deployment_delete:
    route: DELETE E/swarm/nodes/{nodeId}/agent/deployment
    title: Delete a node's agent registration
  swarm_node.agent_binding_set:
    route: PUT E/swarm/nodes/{nodeId}/agent/binding
    title: Link a node to an environment
    kind: destructive
    when: [{ argument: rebind, is: [true] }, { argument: replaceDeployment, is: [true] }]
  swarm_node.agent_binding_delete:
    route: DELETE E/swarm/nodes/{nodeId}/agent/binding
    title: Unlink a node from its environment
  swarm_node.agent_reconcile:
    route: POST E/swarm/nodes/agents/reconcile
    title: Match nodes to their agents

  swarm_secret.list:
    route: GET E/swarm/secrets
    title: List Swarm secrets
  swarm_secret.get:
    route: GET E/swarm/secrets/{secretId}
    title: Get a Swarm secret's details
  swarm_secret.create:
    route: POST E/swarm/secrets
    title: Create a Swarm secret
    secretArguments: [spec.Data]
  swarm_secret.update:
    route: PUT E/swarm/secrets/{secretId}
    title: Update a Swarm secret
    secretArguments: [spec.Data]
  swarm_secret.delete:
    route: DELETE E/swarm/secrets/{secretId}
    title: Delete a Swarm secret

  swarm_service.list:
    route: GET E/swarm/services
    title: List Swarm services
  swarm_service.get:
    route: GET E/swarm/services/{serviceId}
    title: Inspect a Swarm service
  swarm_service.tasks:
    route: GET E/swarm/services/{serviceId}/tasks
    title: List a Swarm service's tasks
  swarm_service.logs:
    route: SOCKET E/ws/swarm/services/{serviceId}/logs
    title: Read or search a Swarm service's logs
    uses: [swarm_service.get]
  swarm_service.create:
    route: POST E/swarm/services
    title: Create a Swarm service
  swarm_service.update:
    route: PUT E/swarm/services/{serviceId}
    title: Replace a Swarm service's spec
    kind: destructive
  swarm_service.scale:
    route: POST E/swarm/services/{serviceId}/scale
    title: Scale a Swarm service
    kind: destructive
    when: [{ argument: replicas, is: [0] }]
  swarm_service.rollback:
    route: POST E/swarm/services/{serviceId}/rollback
    title: Roll a Swarm service back
    kind: destructive
    note: Swaps the current and the previous spec, so a second rollback brings the bad version back.
    uses: [swarm_service.get, swarm_service.list, swarm_service.tasks]
  swarm_service.delete:
    route: DELETE E/swarm/services/{serviceId}
    title: Delete a Swarm service

  swarm_stack.list:
    route: GET E/swarm/stacks
    title: List Swarm stacks
  swarm_stack.get:
    route: GET E/swarm/stacks/{name}
    title: Get a Swarm stack
  swarm_stack.services:
    route: GET E/swarm/stacks/{name}/services
    title: List a Swarm stack's services
  swarm_stack.tasks:
    route: GET E/swarm/stacks/{name}/tasks
    title: List a Swarm stack's tasks
  swarm_stack.source:
    route: GET E/swarm/stacks/{name}/source
    title: Read a Swarm stack's Compose file and .env
  swarm_stack.render:
    route: POST E/swarm/stacks/config/render
    title: Validate and render a stack's Compose file
    kind: read
  swarm_stack.deploy:
    route: POST E/swarm/stacks
    title: Deploy a Swarm stack
    kind: destructive
    when: [{ argument: prune, is: [true] }, { argument: dropVariables, is: [true] }]
    uses: [swarm_stack.source]
  swarm_stack.update:
    route: PUT E/swarm/stacks/{name}/source
    title: Replace a Swarm stack's source and deploy it
    kind: destructive
    note: Services that the new text leaves out are removed.
    uses: [swarm_stack.source]
  swarm_stack.delete:
    route: DELETE E/swarm/stacks/{name}
    title: Delete a Swarm stack

  swarm_task.list:
    route: GET E/swarm/tasks
    title: List all Swarm tasks

  system.info:
    route: GET E/system/docker/info
    title: Get the Docker host's information
  system.health:
    route: HEAD E/system/health
    title: Check that Docker answers
  system.stats:
    route: SOCKET E/ws/system/stats
    title: Get the host's CPU, memory and disk use
  system.prune_preview:
    title: Preview what a prune would remove
    kind: read
    needs: [container.list, image.list, volume.list, network.list]
    uses: [volume.sizes, system.info, swarm_service.list, swarm_task.list]
  system.prune:
    route: POST E/system/prune
    title: Prune containers, images, volumes, networks and build cache
    lock: environment
    preview: system.prune_preview
    uses: [container.list, image.list, volume.list, network.list, volume.sizes, activity.get]
  system.convert_run_command:
    route: POST E/system/convert
    title: Convert a docker run command to Compose
    kind: read
  system.check_upgrade:
    route: GET E/system/upgrade/check
    title: Check whether Arcane can upgrade itself
  system.upgrade:
    route: POST E/system/upgrade
    title: Upgrade Arcane on one environment
    kind: destructive
  system.upgrade_all:
    route: POST E/system/upgrade/all
    title: Upgrade Arcane on every environment
    kind: destructive
  system.upgrade_all_status:
    route: GET E/system/upgrade/all/status
    title: Get the progress of an upgrade of every environment

  system_backup.list:
    route: GET /backups
    title: List backups of Arcane itself
  system_backup.history:
    route: GET /backups/history
    title: List all backups, of Arcane and of volumes
  system_backup.create:
    route: POST /backups
    title: Back up Arcane itself
  system_backup.delete:
    route: DELETE /backups/{id}
    title: Delete a backup of Arcane
  system_backup.files:
    route: POST /backups/{id}/files/browse
    title: List the files in a backup of Arcane
    kind: read
  system_backup.restore:
    route: POST /backups/{id}/restore
    title: Restore Arcane from a backup
  system_backup.restore_files:
    route: POST /backups/{id}/restore-files
    title: Restore chosen files from a backup of Arcane
  system_backup.copy_to_s3:
    route: POST /backups/{id}/upload
    title: Copy a backup of Arcane to S3
  system_backup.discover:
    route: POST /backups/discover
    title: Find backups of Arcane in S3
  system_backup.get_policies:
    route: GET /backups/policies
    title: Get the schedules of Arcane's own backups
  system_backup.set_policies:
    route: PUT /backups/policies
    title: Replace the schedules of Arcane's own backups
    kind: destructive
  system_backup.generate_recovery_key:
    route: POST /backups/recovery-key/generate
    title: Generate a backup recovery key
    reveals: [recoveryKey]
  system_backup.set_recovery_key:
    route: PUT /backups/recovery-key
    title: Replace the backup recovery key
    kind: destructive
  system_backup.get_volume_policies:
    route: GET /backups/volumes/config
    title: Get the backup schedules that cover many volumes
  system_backup.set_volume_policies:
    route: PUT /backups/volumes/config
    title: Replace the backup schedules that cover many volumes
    kind: destructive
  system_backup.volume_options:
    route: GET /backups/volumes/options
    title: List the volumes that a schedule can cover
  system_backup.run_volumes:
    route: POST /backups/volumes/run
    title: Back up many volumes now

  template.list:
    route: GET /templates
    title: List Compose templates
  template.get:
    route: GET /templates/{id}
    title: Get a template
  template.content:
    route: GET /templates/{id}/content
    title: Read a template's Compose file and variables
  template.create:
    route: POST /templates
    title: Create a template
  template.update:
    route: PUT /templates/{id}
    title: Update a template
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    uses: [template.content]
  template.delete:
    route: DELETE /templates/{id}
    title: Delete a template
  template.import:
    route: POST /templates/{id}/download
    title: Copy a remote template into Arcane
  template.get_default:
    route: GET /templates/default
    title: Get the default Compose and .env text
  template.set_default:
    route: POST /templates/default
    title: Set the default Compose and .env text
  template.get_variables:
    route: GET E/templates/variables
    title: Get the global .env variables (older Arcane)
  template.set_variables:
    route: PUT E/templates/variables
    title: Replace the global .env variables (older Arcane)
    kind: destructive

  template_registry.list:
    route: GET /templates/registries
    title: List template registries
  template_registry.fetch:
    route: GET /templates/fetch
    title: Fetch a template registry's index from a URL
    fetchesUrl: true
  template_registry.create:
    route: POST /templates/registries
    title: Add a template registry
  template_registry.update:
    route: PUT /templates/registries/{id}
    title: Update a template registry
  template_registry.delete:
    route: DELETE /templates/registries/{id}
    title: Delete a template registry

  updater.status:
    route: GET E/updater/status
    title: Get the auto-updater's status
  updater.history:
    route: GET E/updater/history
    title: List past automatic updates
  updater.check_project:
    route: POST E/updater/projects/{projectId}/check
    title: Check a project's images for updates
  updater.run:
    route: POST E/updater/run
    title: Apply all pending image updates
    kind: destructive
    when: [{ argument: dryRun, is: [false, null] }]
    confirmNote:
      text: Containers that opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting) and have a pending update are recreated too, with or without resourceIds; pass automatic=true to leave them alone.
      when: [{ argument: dryRun, is: [false, null] }, { argument: automatic, is: [false, null] }]
  updater.container_update:
    route: POST E/containers/{containerId}/update
    title: Update a container to its newest image
    kind: destructive
    confirmNote:
      text: The container is updated even if it opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting).

  upload.get:
    route: GET E/uploads/{kind}/{uploadId}
    title: Get an unfinished upload
  upload.delete:
    route: DELETE E/uploads/{kind}/{uploadId}
    title: Discard an unfinished upload

  user.list:
    route: GET /users
    title: List users
  user.get:
    route: GET /users/{userId}
    title: Get a user
  user.create:
    route: POST /users
    title: Create a user
  user.update:
    route: PUT /users/{userId}
    title: Update a user or reset their password
  user.delete:
    route: DELETE /users/{userId}
    title: Delete a user
  user.avatar:
    route: GET /users/{userId}/avatar
    title: Download a user's avatar
  user.get_roles:
    route: GET /users/{userId}/role-assignments
    title: List a user's roles
  user.set_roles:
    route: PUT /users/{userId}/role-assignments
    title: Replace a user's roles
    kind: destructive
    note: Replaces every role that was assigned by hand.

  variable.list:
    route: GET /variables
    title: List global variables
  variable.create:
    route: POST /variables
    title: Create a global variable
    secretArguments: [value]
  variable.update:
    route: PUT /variables/{id}
    title: Update a global variable
    secretArguments: [value]
  variable.delete:
    route: DELETE /variables/{id}
    title: Delete a global variable
  variable.sync:
    route: POST /variables/sync
    title: Push global variables to the environments
  variable.sync_status:
    route: GET /variables/sync-status
    title: Get the sync status of global variables

  volume.list:
    route: GET E/volumes
    title: List volumes
  volume.get:
    route: GET E/volumes/{volumeName}
    title: Inspect a volume
  volume.counts:
    route: GET E/volumes/counts
    title: Count volumes by use
  volume.sizes:
    route: GET E/volumes/sizes
    title: Get the size of each volume
  volume.usage:
    route: GET E/volumes/{volumeName}/usage
    title: List the containers that use a volume
  volume.create:
    route: POST E/volumes
    title: Create a volume
  volume.rename:
    route: POST E/volumes/{volumeName}/rename
    title: Rename a volume
    kind: destructive
    note: Copies the data to a new volume and deletes the old one.
    lock: volume
  volume.delete:
    route: DELETE E/volumes/{volumeName}
    title: Delete a volume
    lock: volume
  volume.prune:
    route: POST E/volumes/prune
    title: Prune unused volumes
    lock: environment
    preview: system.prune_preview

  volume_backup.list:
    route: GET E/volumes/{volumeName}/backups
    title: List a volume's backups
  volume_backup.create:
    route: POST E/volumes/{volumeName}/backups
    title: Back up a volume
    lock: volume
    needs: [volume.get]
    uses: [volume_backup.list, container.list, activity.list]
  volume_backup.files:
    route: GET E/volumes/backups/{backupId}/files
    title: List all the files in a volume backup
  volume_backup.browse:
    route: GET E/volumes/backups/{backupId}/files/browse
    title: List one folder of a volume backup
  volume_backup.has_path:
    route: GET E/volumes/backups/{backupId}/has-path
    title: Check whether a backup holds a path
  volume_backup.download:
    route: GET E/volumes/backups/{backupId}/download
    title: Download a volume backup
  volume_backup.restore:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore
    title: Restore a volume from a backup
    note: Overwrites every backed-up file. Files made after the backup stay.
    lock: volume
    neverSent: true
    needs: [volume.get, volume_backup.files, volume_backup.restore_files]
    uses: [volume_backup.list, volume_file.list, container.list]
  volume_backup.restore_files:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore-files
    title: Restore chosen files from a volume backup
    lock: volume
  volume_backup.upload:
    route: POST E/volumes/{volumeName}/backups/upload
    title: Restore a volume from an uploaded archive
    kind: destructive
    lock: volume
    refused: Arcane's route for this empties the volume and restores nothing, so it is never called. Unpack the archive and send its files with volume_file.upload.
  volume_backup.copy_to_s3:
    route: POST E/volumes/backups/{backupId}/upload
    title: Copy a volume backup to S3
  volume_backup.discover:
    route: POST E/volumes/backups/discover
    title: Find volume backups in S3
  volume_backup.delete:
    route: DELETE E/volumes/backups/{backupId}
    title: Delete a volume backup
  volume_backup.get_policies:
    route: GET E/volumes/{volumeName}/backup-policy
    title: Get a volume's backup schedules
  volume_backup.set_policies:
    route: PUT E/volumes/{volumeName}/backup-policy
    title: Replace a volume's backup schedules
    kind: destructive
    note: Schedules left out are removed, and a lower retention deletes older backups.

  volume_file.list:
    route:
      - GET E/volumes/{volumeName}/browse
      - GET E/volumes/{volumeName}/workspace
    title: List the files in a volume
  volume_file.get:
    route:
      - GET E/volumes/{volumeName}/browse/content
      - GET E/volumes/{volumeName}/workspace/file
    title: Read a file in a volume
  volume_file.download:
    route:
      - GET E/volumes/{volumeName}/browse/download
      - GET E/volumes/{volumeName}/workspace/file/download
    title: Download a file from a volume
  volume_file.upload:
    route:
      - POST E/volumes/{volumeName}/browse/upload
      - PUT E/volumes/{volumeName}/workspace
    title: Upload a file to a volume
    kind: destructive
    note: Can overwrite a file of the same name.
    lock: volume
  volume_file.create_folder:
    route:
      - POST E/volumes/{volumeName}/browse/mkdir
      - PUT E/volumes/{volumeName}/workspace
    title: Create a folder in a volume
    lock: volume
  volume_file.delete:
    route:
      - DELETE E/volumes/{volumeName}/browse
      - PUT E/volumes/{volumeName}/workspace
    title: Delete a file or folder in a volume
    lock: volume
  volume_file.change:
    route: PUT E/volumes/{volumeName}/workspace
    title: Edit, move or rename files in a volume
    kind: destructive
    lock: volume

  vulnerability.list:
    route: GET E/vulnerabilities/all
    title: List vulnerabilities across all images
  vulnerability.summary:
    route: GET E/vulnerabilities/summary
    title: Count vulnerabilities by severity
  vulnerability.overview:
    route: GET E/vulnerabilities/overview
    title: Get the risk score and the riskiest images
  vulnerability.export:
    route: GET E/vulnerabilities/export
    title: Export vulnerabilities as CSV
  vulnerability.affected_images:
    route: GET E/vulnerabilities/image-options
    title: List the images that have vulnerabilities
  vulnerability.scanner_status:
    route: GET E/vulnerabilities/scanner-status
    title: Check whether the vulnerability scanner is available
  vulnerability.scan:
    route: POST E/images/{imageId}/vulnerabilities/scan
    title: Scan an image for vulnerabilities
  vulnerability.get_scan:
    route: GET E/images/{imageId}/vulnerabilities
    title: Get an image's whole scan result
  vulnerability.list_for_image:
    route: GET E/images/{imageId}/vulnerabilities/list
    title: List one image's vulnerabilities
  vulnerability.image_summary:
    route: GET E/images/{imageId}/vulnerabilities/summary
    title: Count one image's vulnerabilities by severity
  vulnerability.image_summaries:
    route: POST E/images/vulnerabilities/summaries
    title: Count the vulnerabilities of several images
    kind: read
  vulnerability.list_ignored:
    route: GET E/vulnerabilities/ignored
    title: List ignored vulnerabilities
  vulnerability.ignore:
    route: POST E/vulnerabilities/ignore
    title: Ignore a vulnerability
  vulnerability.unignore:
    route: DELETE E/vulnerabilities/ignore/{ignoreId}
    title: Stop ignoring a vulnerability
  vulnerability.ignore_matching:
    route: POST E/vulnerabilities/ignore/bulk
    title: Ignore every vulnerability that matches a filter
  vulnerability.unignore_matching:
    route: POST E/vulnerabilities/unignore/bulk
    title: Stop ignoring every vulnerability that matches a filter
    kind: destructive

  webhook.list:
    route: GET E/webhooks
    title: List webhooks
  webhook.create:
    route: POST E/webhooks
    title: Create a webhook
    reveals: [token]
  webhook.update:
    route: PATCH E/webhooks/{webhookId}
    title: Turn a webhook on or off
  webhook.delete:
    route: DELETE E/webhooks/{webhookId}
    title: Delete a webhook
