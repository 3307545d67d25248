# Every action, by its permanent ID. `E` stands for /environments/{id}, and `A` for Arcane 3's
# /agents/{id}. An entry holds only what differs from the rules; `deno task generate` applies them.
# catalog/generate/entries.ts describes each key.

leftOut:
  HEAD /health: The same check as app.health, with no answer to read.
  POST E/image-updates/check/{imageId}: The same check as image_update.check_by_id.
  GET /templates/all: The same templates as template.list, without paging.
  POST E/uploads/{kind}: A step of a chunked upload, which the upload actions take by themselves.
  PUT E/uploads/{kind}/{uploadId}/chunks/{index}: A step of a chunked upload, which the upload actions take by themselves.

parameters:
  environmentId: { type: string, description: "ID or name; the default environment if absent." }
  projectId: { type: string, description: ID or name. }
  containerId: { type: string, description: Name or ID. }
  networkId: Name or ID.
  serviceId: Name or ID.
  nodeId: Host name or ID.
  imageId: "ID, or a tag with no / in it."
  activityId: { type: string }
  start: { type: integer, minimum: 0, description: Items to skip. }
  limit: { type: integer, minimum: -1, description: "Items to return; -1 for all." }
  sort: A column's name.
  order: { enum: [asc, desc] }
  label: key or key=value.
  severity: One or more, with commas.
  includeInternal: Also Arcane's own helpers.
  expiresAt: A timestamp, such as 2030-01-31T00:00:00Z.
  file: { type: string, description: "A local file, relative to ARCANE_MCP_FILES_DIR." }
  tail: {
    type: integer,
    minimum: 1,
    maximum: 5000,
    description: "Lines from the end, or matches with grep.",
  }
  since: { type: string, description: "A duration such as 30m, or a timestamp." }
  grep: { type: string, description: "Keeps the lines with this plain text." }
  followSeconds: {
    type: integer,
    minimum: 0,
    maximum: 45,
    description: How long to listen for more.,
  }
  until: A duration such as 168h (not 7d), or a timestamp. Only for mode olderThan.
  composeContent: { type: string, description: The whole Compose file. }
  envContent: { type: string, description: The whole .env file. }
  overrideContent: The whole Compose override file.
  dropVariables: {
    type: boolean,
    description: Allows an envContent that leaves out existing variables.,
  }
  pullPolicy: { enum: [missing, always, never], description: "`always` fetches newer images." }
  recreateVolumes: Recreates changed volumes, which loses their data.
  removeOrphans: Removes containers of services that the Compose file no longer has.
  services: Service names; all of them if absent.
  credentials: Registry logins, beside those that Arcane has stored.
  spec: Docker's own spec object, with its capitalised field names.
  version: The item's current version.index.
  stepUpToken: From passkey.step_up_with_password or passkey.finish_step_up.
  apiKey: The environment's own key. The server's credential is not sent.
  idempotencyKey: A repeat with the same key starts no second run.
  scopeEnvironmentId: Limits it to this environment's ID; global if absent.
  relativePath: { type: string }
  newName: { type: string, description: For rename. }
  newParentPath: { type: string, description: For move; the root if absent. }
  recursive: { type: boolean, description: "For delete: also what the folder holds." }

keepEmpty: [
  content,
  description,
  displayName,
  envContent,
  newText,
  overrideContent,
  preDeployEnv,
  preDeployExtraMounts,
  preDeployScriptPath,
  value,
  autoHealExcludedContainers,
  autoUpdateExcludedContainers,
]

actions:
  activity.list:
    route: GET E/activities
    title: List background activities
    words: activities in progress, what is Arcane doing, Arcane busy, background, queued activities, recent activities, activity history, running activities, failed activities, activities stuck, what Arcane running, Arcane tasks, pull status, running pulls, Arcane activities, Arcane in the middle of, anything in progress, pull still going, backup still going, build in progress, operations running, deploy in progress, queue
    paging: database
    arguments:
      status: queued, running, success, failed or cancelled.
    show: [id, type, resourceName, status, startedAt, error]
  activity.get:
    route: GET E/activities/{activityId}
    title: Get an activity and its messages
    words: activity status, activity output, activity result, activity log, why activity failed, deploy finished, deploy status, pull status, activity progress, activity messages, why deploy failed, how far activity
    arguments:
      limit: { minimum: 1, description: Messages to return. }
  activity.cancel:
    route: POST E/activities/{activityId}/cancel
    title: Cancel a running activity
    words: cancel, cancel stuck pull, cancel deploy, cancel build, cancel backup, cancel scan, cancel activity, stop stuck deploy, stop running backup, stop running build, stop running scan, stop pull
    kind: destructive
    note: Work stops where it is. A deploy can be left half done, and a backup leaves an unlisted archive.
    lock: none
    omit: [requestedBy]
  activity.clear_history:
    route: DELETE E/activities/history
    title: Clear the activity history
    words: clear finished activities, delete activities, clear activity log
  activity.wait:
    title: Wait for long work to end
    words: wait, wait finish, wait deploy, wait activity, wait backup, wait pull, wait build, wait until done, wait activity finish, wait scan, wait restore, wait upgrade, wait pull finishes, let deploy finish
    kind: read
    needs: [activity.get]
    arguments: { activityId: {}, environmentId: {} }
    required: [activityId]

  api_key.list:
    route: GET /api-keys
    title: List API keys
    words: API keys expiry, who has API keys, API keys created, API keys last used, unused API keys, tokens, API keys expiring, tokens issued, keys
    show: [id, name, keyPrefix, expiresAt, lastUsedAt]
  api_key.get:
    route: GET /api-keys/{id}
    title: Get an API key's details
    words: API key permissions, API key expiry, API key last used
  api_key.create:
    route: POST /api-keys
    title: Create an API key
    words: create token for script, create API key for CI automation, create token, create key, create read-only key, create token Arcane API, create token script Arcane, create key Arcane, create token CI, create API key script, create API key integration, create key CI pipeline
    reveals: [key]
  api_key.update:
    route: PUT /api-keys/{id}
    title: Update an API key
    words: change API key expiry, rename API key, change API key permissions, extend API key, change key expiry, change token expiry, API key more permissions, limit API key, change key name, push key expiry, postpone key expiry
  api_key.delete:
    route: DELETE /api-keys/{id}
    title: Delete an API key
    words: revoke leaked API key, delete token, delete key, kill API key, revoke token, disable API key, API key leaked Git delete

  account.get:
    route: GET /auth/me
    title: Get my user account
    words: whoami, current user signed in, my permissions, my role, my user, current user details, my email, my account details, who am I signed in as, my access
    note: Shows the rights of the key's owner, not those of the key.
    show: [id, username, displayName, email, isGlobalAdmin, roleAssignments, requiresPasswordChange]
  account.update:
    route: PUT /auth/me/profile
    title: Update my profile
    words: change my email, change my name, change my language, change my theme, change my account, rename my account, change display name, change my display name, change my timezone, change my locale, my email change, change my font size, change time format, change interface language, 24 hour format, change my date format, change display name my
    onArcane3: { omit: [username, password] }
  account.change_password:
    route: POST /auth/password
    title: Change my password
    words: new password myself, reset my password, rotate my password, change password, create my password, change my login password, new password my login, change my account password
  account.upload_avatar:
    route: POST /auth/me/avatar
    title: Upload my avatar
    words: change avatar, create avatar, upload avatar
  account.delete_avatar:
    route: DELETE /auth/me/avatar
    title: Delete my avatar
    words: delete avatar, clear avatar, reset avatar
  account.backdrop:
    route: GET /auth/me/backdrop
    title: Download my background picture
    words: my wallpaper, backdrop
    reply: file
  account.upload_backdrop:
    route: POST /auth/me/backdrop
    title: Upload my background picture
    words: change wallpaper, upload backdrop
  account.delete_backdrop:
    route: DELETE /auth/me/backdrop
    title: Delete my background picture
    words: delete wallpaper, delete backdrop
  account.list_api_keys:
    route: GET /auth/me/api-keys
    title: List my personal API keys
    words: my API keys
    show: [id, name, keyPrefix, expiresAt, lastUsedAt]
  account.create_api_key:
    route: POST /auth/me/api-keys
    title: Create a personal API key
    words: create my API key, create personal token, new personal API key, create personal access token, create my token
    reveals: [key]
    check: account.list_api_keys
    onArcane3: { omit: [permissions] }
  account.delete_api_key:
    route: DELETE /auth/me/api-keys/{id}
    title: Delete one of my personal API keys
    words: delete my API key
    check: account.list_api_keys

  app.version:
    route: GET /version
    title: Get Arcane's version
    words: Arcane version, version running, Arcane build running, Arcane build number, which Arcane
    omit: [current]
  app.build_info:
    route: GET /app-version
    title: Get Arcane's build details and the newest release
    words: Arcane build commit revision, Arcane changelog, Arcane build newest release
  app.health:
    route: GET /health
    title: Check that Arcane is up
    words: Arcane health, Arcane alive, ping Arcane, API health, liveness probe
  app.ready:
    route: GET /health/ready
    title: Check that Arcane is ready to serve
    words: Arcane readiness probe

  app_image.favicon:
    route: GET /app-images/favicon
    title: Download the favicon
    words: browser tab icon
  app_image.logo:
    route: GET /app-images/logo
    title: Download the logo
    words: Arcane logo
    ignorable: [animated, loop]
  app_image.email_logo:
    route: GET /app-images/logo-email
    title: Download the logo used in emails
    words: email logo
    replacedBy: app_image.logo
  app_image.default_avatar:
    route: GET /app-images/profile
    title: Download the default avatar
    words: placeholder avatar
  app_image.pwa_icon:
    route: GET /app-images/pwa/{filename}
    title: Download a web app icon
    words: PWA icon
  app_image.set_favicon:
    route: PUT /app/images/favicon
    title: Replace the favicon
    words: change favicon, upload favicon, change browser tab icon
    check: app_image.favicon
  app_image.reset_favicon:
    route: DELETE /app/images/favicon
    title: Go back to the default favicon
    words: reset favicon, delete favicon, restore favicon
    check: app_image.favicon
  app_image.set_logo:
    route: PUT /app/images/logo/{variant}
    title: Replace the logo
    words: change logo, upload logo
    check: app_image.logo
  app_image.reset_logo:
    route: DELETE /app/images/logo/{variant}
    title: Go back to the default logo
    words: reset logo, delete logo, restore logo
    check: app_image.logo
  app_image.set_pwa_icon:
    route: PUT /app/images/pwa
    title: Replace the web app icon
    words: change PWA icon, upload PWA icon
    check: app_image.pwa_icon
  app_image.reset_pwa_icon:
    route: DELETE /app/images/pwa
    title: Go back to the default web app icon
    words: reset PWA icon, delete PWA icon
    check: app_image.pwa_icon

  auth.login:
    route: POST /auth/login
    title: Sign in with a username and password
    words: sign in, sign in Arcane, sign in password, session token password
    reveals: [token, refreshToken]
    check: account.get
    next: []
  auth.logout:
    route: POST /auth/logout
    title: Sign out
    words: end my session, sign out Arcane
    check: account.get
    next: []
  auth.logout_all:
    route: POST /auth/sessions/logout-all
    title: End all my other sessions
    words: sign out everywhere, sign out all devices, sign out other sessions, revoke sessions, kill other sessions, end all sessions, revoke all my sessions, sign out other devices, sign out other browsers, sign out stolen laptop, left signed in other computer, sign out other computer
    kind: destructive
    check: account.get
    next: []
  auth.refresh:
    route: POST /auth/refresh
    title: Renew a session token
    words: refresh token, refresh session, extend session, renew expired session, renew token
    reveals: [token, refreshToken]
    check: account.get
    next: []
  auth.bootstrap:
    route: GET /auth/bootstrap
    title: Get what the sign-in page needs to start
    words: login page bootstrap

  build.list:
    route: GET E/images/builds
    title: List past image builds
    words: build history, recent builds, failed builds, builds, images built recently, last builds, images built lately, images built history
    paging: database
    show: [id, status, tags, createdAt, errorMessage]
  build.get:
    route: GET E/images/builds/{buildId}
    title: Get an image build and its output
    words: build log, build output, why build failed, build status, build result, build details, last build log, failed build log

  build_file.list:
    route:
      - GET E/builds/browse
      - { route: GET A/builds/workspace, pick: files, paging: unpaged, folder: $path }
    title: List files in the build workspace
    words: build workspace, build folder content
    defaults: { path: / }
    show: [path, isDirectory, size, modTime]
  build_file.get:
    route:
      - GET E/builds/browse/content
      - { route: GET A/builds/workspace/file, query: { relativePath: $path|relative } }
    title: Read a file in the build workspace
    words: Dockerfile content, build file content, Dockerfile build workspace
    required: [path]
    ignorable: [maxBytes]
    base64: [content]
    plainWith: relativePath
  build_file.download:
    route:
      - GET E/builds/browse/download
      - { route: GET A/builds/workspace/file/download, query: { relativePath: $path|relative } }
    title: Download a file from the build workspace
    words: download build file
    required: [path]
    reply: file
    note: Broken up to Arcane 2.8.1 at least; build_file.get reads a text file.
  build_file.upload:
    route:
      - POST E/builds/browse/upload
      - route: POST A/builds/workspace/upload
        body:
          kind: chunked
          uploadKind: build-workspace
          file: $file
          value: { parentPath: $path|relative }
    title: Upload a file to the build workspace
    words: upload Dockerfile, upload build file
    kind: destructive
    note: Overwrites a file of the same name.
    uploadKind: build-workspace
    untimed: true
    arguments:
      path: The folder to put it in.
  build_file.create_folder:
    route:
      - POST E/builds/browse/mkdir
      - route: PATCH A/builds/workspace
        body: &createFolder
          kind: multipart
          withRevision: true
          parts:
            manifest: { fileChanges: [{ operation: create_folder, relativePath: $path|relative }] }
    title: Create a folder in the build workspace
    words: build workspace mkdir
    required: [path]
  build_file.delete:
    route:
      - DELETE E/builds/browse
      - route: PATCH A/builds/workspace
        body: &deletePath
          kind: multipart
          withRevision: true
          parts:
            manifest:
              fileChanges: [{ operation: delete, relativePath: $path|relative, recursive: true }]
    title: Delete a file or folder in the build workspace
    words: delete build file, delete build folder, delete Dockerfile, clear folder build workspace
    required: [path]

  container.list:
    route: GET E/containers
    title: List containers
    words: running, running containers, stopped containers, all containers, container status, search containers, containers uptime, unhealthy containers, paused containers, running now, running environment, containers environment, containers image, search container name, standalone containers, containers down, containers restarting, containers exited, containers by label, containers up, container exists, everything running, container name nginx, containers pending updates, containers filter, Docker containers overview, containers ports images
    omit: [groupBy]
    defaults: { sort: name }
    ignorable: [includeHidden]
    arguments:
      updates: { enum: [has_update, up_to_date, error, unknown] }
      standalone: { type: boolean, description: Only those in no Compose project. }
      status: A state, such as running, exited or unhealthy. Arcane 3 only.
    show: [id, names, image, status]
    next: [container.diagnose, container.logs]
  container.get:
    route: GET E/containers/{containerId}
    title: Inspect a container
    words: container config, container address, container variables, container mounts, container labels, container status, container health, container restart policy, container image use, container running, container ports, container volumes, container networks, container published ports, container details, container entrypoint command, container ID, container uptime, container limits, container exit code, container restart count, container image version, container user, container hostname, container data stored, container address network, container healthcheck config, when container created, when container started, container privileged, container variables started, container environment folders mounted, container bind mounts, container network details, container networking, container folders access, how long container up, container signal, container stop timeout, container volumes mounted, ports container publish
    next: [container.logs, container.diagnose]
  container.counts:
    route: GET E/containers/counts
    title: Count containers by state
    words: count running stopped, container summary, count containers status, count containers up down
    ignorable: [includeHidden]
  container.diagnose:
    title: Explain why a container restarts, is unhealthy or stopped
    words: why, crash, why crash, diagnose, container problem, why stopped, why problem, why restart, container stuck, why killed, nginx problem, nginx crash, container down why, what happened container, why unhealthy, unhealthy container problem, container crash start, container problem start, container unhealthy, container stopped unexpectedly, container exited why, container exits after start, container killed memory, why container down, container not responding why, container failing healthcheck, container restart hourly why, container stops nightly why, health check problem
    kind: read
    needs: [container.get]
    uses: [container.logs, container.list]
    arguments: { containerId: {}, environmentId: {} }
    required: [containerId]
  container.logs:
    route: SOCKET E/ws/containers/{containerId}/logs
    title: Read or search a container's logs
    words: logs, search logs, follow logs, container output, log errors, recent logs, nginx logs, container log lines, container messages, container log since, last lines container, search container log error, errors from container recent, errors from container
    uses: [container.get]
    reply: log_socket
    wholeLog: GET E/containers/{containerId}/logs/download
    next: [container.diagnose]
  container.download_logs:
    route: GET E/containers/{containerId}/logs/download
    title: Download a container's whole log
    words: download logs, export logs, save logs file, all logs file, whole log file, container log as file, export container log, save container log, complete log file, container log attachment, whole container log
    uses: [container.get]
  container.stats:
    route: SOCKET E/ws/containers/{containerId}/stats
    title: Get a container's CPU and memory use
    words: container stats, container CPU, container memory, hog memory, hog CPU, container usage, container network traffic, live stats, container network IO, container disk IO, container hog, top containers, container memory limit, container busy, container load, containers hog, container resources, container bandwidth, container memory now, container leaking memory
    reply: container_stats
  container.processes:
    route: GET E/containers/{containerId}/processes
    title: List the processes in a container
    words: processes running inside, container processes, commands running inside container, what run inside container, top container, top inside container, ps container
  container.create:
    route: POST E/containers
    title: Create and start a container
    words: run container, run image, launch new container, deploy container, create container image port, start new container, docker run, standalone container, run new container, run throwaway container, run Docker container, run container port, run nginx, run nginx:1.25, start new nginx port, start temporary container, create container, create temporary container, run one-off container, create nginx container, try image container, create container from image
    untimed: true
    arguments:
      environment: NAME=value entries.
      env: The same as environment.
      cmd: The same as command.
      ports: 'From container port to host port: {"80/tcp": "8080"}. For a host address, use hostConfig.portBindings.'
      volumes: source:target entries. Older Arcanes take no hostConfig.mounts.
      networks: Network names.
      restartPolicy: no, always, unless-stopped or on-failure.
      memory: In bytes.
    note: A status of exited in the result means that it ended at once.
    next: [container.diagnose]
  container.start:
    route: POST E/containers/{containerId}/start
    title: Start a container
    words: start, start stopped container, start nginx, start exited container, start container again, container running again, undo stop container
    next: [container.diagnose]
  container.stop:
    route: POST E/containers/{containerId}/stop
    title: Stop a container
    words: stop, stop container gracefully, stop nginx, stop running container
  container.restart:
    route: POST E/containers/{containerId}/restart
    title: Restart a container
    words: restart stuck container, restart nginx
    next: [container.diagnose]
  container.pause:
    route: POST E/containers/{containerId}/pause
    title: Pause a container
    words: pause, hold container processes, pause container processes, pause container unpause later
  container.unpause:
    route: POST E/containers/{containerId}/unpause
    title: Resume a paused container
    words: unpause, start paused container, wake paused container
  container.kill:
    route: POST E/containers/{containerId}/kill
    title: Kill container
    words: kill stuck, send signal, force stop, kill hard, kill container stuck, kill container ignores stop, send signal container, kill container not responding stop
    arguments:
      signal: SIGKILL if absent.
  container.delete:
    route: DELETE E/containers/{containerId}
    title: Delete a container
    words: delete stopped container, purge container, force delete container, delete container with volumes, delete old container, delete leftover nginx container, delete one unused container, delete test container, delete exited container, delete container unused volumes, delete junk container
    arguments:
      force: Also when it is running.
      volumes: Also deletes its anonymous volumes.
    check: container.list
  container.redeploy:
    route: POST E/containers/{containerId}/redeploy
    title: Pull a container's image and recreate it
    words: recreate container, redeploy latest image, pull redeploy container, recreate container same config, recreate container fresh, rebuild container scratch, reset container, delete container create identical, replace container same settings, replace container fresh
    kind: destructive
    untimed: true
    check: container.list
    arguments:
      containerId: The ID from container.list. Given a name, Arcane renames the container and fails.
    # The rest of the answer can be blank, with `running: false` for a container that runs.
    show: [id, name, state.status]
  container.edit_config:
    route: GET E/containers/{containerId}/edit-config
    title: Get a container's editable configuration
    words: container form, container editable settings
  container.edit:
    route: POST E/containers/{containerId}/edit
    title: Recreate a container with a changed configuration
    words: change container port, change container variable, change memory limit, change restart policy, rename container, change container config, add container volume mount, change container labels, change CPU limit, add container variable, add container port, add container label, change container image, change container command, container publish port, change container restart always, change container memory, change container CPU, change container hostname, remove container port, remove container variable, change container mount, change container user, container start after reboot, add container device, change container entrypoint, change container name, container missing mount, expose container port, container restart always, give container memory, container needs another port, change container resource limits
    kind: destructive
    untimed: true
    check: container.list
    arguments:
      environment: Replaces all of its NAME=value variables.
      labels: Replaces all of its labels.
  container.commit:
    route: POST E/containers/{containerId}/commit
    title: Save a container as an image
    words: create image from container, snapshot container image, convert container image, save container state image, container to image, save container changes, create new image container, freeze container image, capture container image, keep container new image, keep changes container as new image
    untimed: true
    check: image.list
  container.set_auto_update:
    route: PUT E/containers/{containerId}/auto-update
    title: Turn a container's automatic updates on or off
    words: disable auto-update, enable auto-update, exclude container updater, pin container, container auto-update, skip auto-update, stop auto-update, change container auto-update, never update container, disable container updates, exclude container updates, include container auto-update, updater leave container alone, leave container out automatic updates, pin container version, disable container automatic upgrade, container update automatically, opt container updates, enable container automatic updates, disable container automatic updates, container skip updates run, let container auto-update
  container.generate_compose:
    route: POST E/containers/generate-compose
    title: Write a Compose file from existing containers
    words: generate Compose from containers, convert containers Compose, export container Compose, reverse engineer Compose, create Compose running containers, convert running container project, generate Compose for containers, recreate Compose file from running container
    kind: read
  container.start_all:
    route: POST E/system/containers/start-all
    title: Start all containers
    words: start everything
    note: Exited one-off containers run again too.
    untimed: true
  container.start_stopped:
    route: POST E/system/containers/start-stopped
    title: Start all stopped containers
    words: start everything stopped, start all exited containers, start exited containers, start stopped containers
    untimed: true
  container.stop_all:
    route: POST E/system/containers/stop-all
    title: Stop all containers
    words: stop everything, stop all running containers, stop every container
    kind: destructive
    note: Stops every container but Arcane's own.
    untimed: true

  customize.categories:
    route: GET /customize/categories
    title: List the customization pages
    words: customization categories
    replacedBy: settings.categories
    show: [id, title, description]
  customize.search:
    route: POST /customize/search
    title: Search the customization pages
    words: search customization, search customize option
    kind: read
    replacedBy: settings.search
    show: &foundSettings [
      results.id,
      results.title,
      results.matchingSettings.key,
      results.matchingSettings.description,
    ]

  dashboard.get:
    route: GET E/dashboard
    title: Get an environment's dashboard
    words: environment overview, environment summary, overview, action items, dashboard attention, environment at a glance, environment dashboard counts, environment briefing, environment overview summary, raspberry overview, raspberry summary, one environment summary
    omit: [debugAllGood]
    ignorable: [includeTables]
    replacedBy: fleet.overview
    next: [fleet.overview]
    show: [actionItems, containers.counts, imageUsageCounts, versionInfo]

  diagnostics.get:
    route: GET /diagnostics
    title: Get Arcane's own runtime diagnostics
    words: diagnostics, Arcane memory, Arcane stats, Arcane uptime, websocket connections, Arcane runtime, Arcane heap, Arcane goroutines heap, Arcane slow, Arcane CPU, Arcane process stats, diagnostics memory stats
    replacedBy: diagnostics.actors
  diagnostics.logs:
    route: GET /diagnostics/logs
    title: Read Arcane's own log
    words: Arcane logs, Arcane errors, backend logs, diagnostics logs, Arcane output, Arcane server log, Arcane itself errors, Arcane log errors
    replacedBy: diagnostics.actors
    note: "The last 1,000 lines, oldest first: give start for the newest. Details are in attrs."
    show: [time, level, message, attrs.error]
  diagnostics.actors:
    route: GET E/diagnostics/actors
    title: List Arcane's background workers
    words: Arcane actors, Arcane workers
  diagnostics.goroutines:
    route: GET A/diagnostics/goroutines
    title: List Arcane's goroutines
    words: goroutine dump

  environment.list:
    route: GET /environments
    title: List environments (Docker hosts)
    words: environments, environments status, environments offline, environments online, connected environments, list agents, count environments, Arcane manage environments, all environments, environments Arcane, stopped environments, available environments, list fleet, environments managed, agents status, agents offline, agents connected, sites, environments hooked up
    show: [id, name, status, enabled, apiUrl]
    next: [fleet.overview, container.list]
  environment.get:
    route: GET E
    title: Get an environment
    words: environment address, environment status, environment config, agent details, environment last seen, environment connection details, address Arcane use environment, agent address, environment URL reach, environment enabled, environment type
  environment.create:
    route: POST /environments
    title: Add an environment
    words: add agent, connect new environment, add environment Arcane, add new environment agent, register Docker host, add raspberry, add environment address, add manage environment, manage environment, manage new environment, manage raspberry, create edge agent, add second environment, add remote environment, manage another environment Arcane, enroll environment edge agent, add environment agent
    reveals: [apiKey]
    optional: [apiUrl]
    arguments:
      useApiKey: Arcane makes the agent's key, and environment.deployment its install commands.
      apiUrl: The agent's address. Arcane 2 requires it; on Arcane 3 the agent calls the manager.
    note: On Arcane 3 it gives no key; environment.deployment gives the agent's token.
  environment.update:
    route: PUT E
    title: Update an environment
    words: rename environment, change environment address, disable environment, enable environment, change environment token, point Arcane new address, change agent address, rotate environment API key, save agent new token, change environment port, change environment name, change agent token, environment moved new address, change environment API key, change agent port, agent new address, change environment URL, change environment, pause environment, change agent, rotate agent key, rotate environment key, rotate environment agent key, environment new address change, environment has new address
    kind: destructive
    when: [{ argument: regenerateApiKey, is: [true] }]
    reveals: [apiKey]
    required: [environmentId]
    arguments:
      environmentId: ID or name.
  environment.delete:
    route: DELETE E
    title: Delete an environment
    words: delete agent, delete environment Arcane, disconnect environment, stop managing environment, delete raspberry, forget environment, environment gone delete, delete dead environment, environment died delete
    required: [environmentId]
    arguments:
      environmentId: ID or name.
  environment.test:
    route: POST E/test
    title: Test the connection to an environment
    words: test agent, test environment, agent online, environment online, Arcane reach environment, agent connection, test environment connection, check environment, environment reachable, test connection, environment responding, raspberry online, test raspberry, agent alive, Arcane talk to agent, environment up, environment really offline, check environment offline
  environment.version:
    route: GET E/version
    title: Get the version of an environment's agent
    words: agent version, environment version, environment Arcane version, agent older manager, agent outdated version, agent behind manager, agent Arcane build, raspberry agent version, agent still version
  environment.sync:
    route: POST E/sync
    title: Push registries and Git repositories to an environment
    words: sync environment, sync registries environment, push credentials agent, sync repositories environment, send registry credentials environment, copy registries environment, push config agent, sync agent
  environment.restart_tunnel:
    route: POST A/tunnel/restart
    title: Restart an agent's tunnel
    words: restart tunnel, reconnect tunnel
  environment.heartbeat:
    route: POST E/heartbeat
    title: Record a heartbeat for an environment
    words: agent heartbeat, update last seen, send heartbeat
    replacedBy: environment.test
  environment.pair:
    route: POST /environments/pair
    title: Complete an agent's pairing
    words: pair agent manager
    credential: argument
    required: [apiKey]
    check: environment.list
  environment.enroll:
    route: POST /agents/enroll
    title: Enroll a new agent
    words: redeem enrollment token
    reveals: [token]
    required: [enrollmentToken]
  environment.pair_agent:
    route: POST E/agent/pair
    title: Get or rotate the local agent token
    words: rotate agent token, pairing token, pair local agent, generate agent token
    kind: destructive
    when: [{ argument: rotate, is: [true] }]
    reveals: [token]
    replacedBy: environment.deployment
  environment.deployment:
    route: GET E/deployment
    title: Get the commands that install an agent
    words: install agent, agent command, agent deployment snippet, agent Compose, agent docker run, set up agent command, install agent new environment, run install agent, agent install script, command run new environment agent, start agent new environment command, how install agent, agent setup instructions, Compose snippet agent, paste new environment agent, paste start agent
    reveals: ["*"]
    kind: write
    note: On Arcane 3 each call makes a single-use enrollment token.
  environment.download_mtls_bundle:
    route: GET E/deployment/mtls/bundle
    title: Download an edge agent's mTLS bundle
    words: agent certificates, certificates zip, certificate bundle
    reveals: ["*"]
  environment.download_mtls_file:
    route: GET E/deployment/mtls/{fileName}
    title: Download one of an edge agent's mTLS files
    words: agent certificate file, agent key file, client certificate
    reveals: ["*"]
  environment.download_mtls_ca:
    route: GET /edge-mtls/ca
    title: Download the edge mTLS authority's certificate
    words: CA certificate, root CA, certificate authority
  enrollment_token.list:
    route: GET /enrollment-tokens
    title: List the tokens that enroll agents
    words: enrollment tokens
  enrollment_token.create:
    route: POST /enrollment-tokens
    title: Create a token that enrolls agents
    words: create enrollment token, create token enroll environments, create token new agents, create token many agents
    reveals: [token]
  enrollment_token.reveal:
    route: GET /enrollment-tokens/{id}/token
    title: Get an enrollment token's secret
    words: reveal enrollment token, enrollment token value
    reveals: [token]
  enrollment_token.delete:
    route: DELETE /enrollment-tokens/{id}
    title: Delete an enrollment token
    words: revoke enrollment token, stop environments enroll token, disable enrollment token, no more environments enroll token

  event.list:
    route: GET /events
    title: List events (the audit log)
    words: events, who deleted, who changed, who stopped, who restarted, who created, who deployed, who started, who signed in, recent events, failed sign in, event history, recent changes, when deleted, who deleted container, who deleted project, who deleted volume, who deleted image, who restarted container, who stopped container, who changed project, who changed settings, event feed, system events, what changed, recently changed, recent actions, login attempts, when restarted who, who created volume, who did, what happened, events yesterday, who removed user, who updated, sign in history, audit, warning events log, failed logins, who touched, someone touched project, someone changed, someone deleted, someone signed in, who last, what happened overnight, actions user did, who stopped project, who restarted project, who deployed project, who updated container, who pruned, when container stopped, recent errors history, recent errors, change log, someone yesterday, what someone did recently, what happened container history, container events, what someone did, someone doing, deleted containers recently, what Maria did yesterday
    paging: database
    defaults: { sort: timestamp, order: desc }
    show: [id, timestamp, severity, title, username]
  event.list_for_environment:
    route: GET /events/environment/{environmentId}
    title: List one environment's events
    words: environment events, environment event history
    paging: database
    defaults: { sort: timestamp, order: desc }
    show: [id, timestamp, severity, title, username]
  event.stats:
    route: GET /events/stats
    title: Count events by severity
    words: event stats, count events, event summary, count error events, count warning events, event counts
  event.listen:
    route:
      - GET E/activities/stream
      - GET /activities/stream
      - GET /stream
    title: Listen to live activity for a few seconds
    words: watch events, watch activities, live feed, watch, live events, stream events, events as they happen, watch Docker events, watch what happens, watch events seconds
    reply: feed
    omit: [debugAllGood, limit]
    defaults: { channels: activities, followSeconds: 5 }
    note: From Arcane 2.6 it hears every environment, whichever is named.
    arguments:
      channels: With commas, from activities, environments and, on newer versions, events.
  event.wait_for_changes:
    route: GET A/events/changes
    title: Wait for a change in an environment
    words: wait changes, long poll changes
    arguments:
      since: { type: integer, description: The highest revision already seen. }
      wait: { maximum: 45, description: Seconds. }
  event.create:
    route: POST /events
    title: Record an event from an agent
    words: create event, record custom event
    credential: argument
    rename: { environmentId: sourceEnvironmentId }
    required: [apiKey]
    arguments:
      severity: info, success, warning or error.
  event.delete:
    route: DELETE /events/{eventId}
    title: Delete an event
    words: delete event entry, delete one event entry history

  federated_credential.list:
    route: GET /federated-credentials
    title: List federated credentials
    words: federated, federated issuers, federated rules, CI OIDC trust rules
    show: [id, name, issuerUrl, subjectMatch, roleName, enabled]
  federated_credential.get:
    route: GET /federated-credentials/{id}
    title: Get a federated credential
    words: federated details
  federated_credential.create:
    route: POST /federated-credentials
    title: Create a federated credential
    words: create federated, trust GitHub Actions OIDC, CI sign in OIDC, GitHub Actions sign in, let CI authenticate, add federated CI pipeline, create federated GitHub Actions, pipeline sign in without API key, trust GitLab CI
    rename: { environmentId: scopeEnvironmentId }
  federated_credential.update:
    route: PUT /federated-credentials/{id}
    title: Update a federated credential
    words: change federated, change federated subject audience, disable federated, change federated rule, limit federated branch, change trust rule pipeline
    rename: { environmentId: scopeEnvironmentId }
  federated_credential.delete:
    route: DELETE /federated-credentials/{id}
    title: Delete a federated credential
    words: delete federated, stop trusting

  fleet.overview:
    title: Find what is wrong in every environment
    words: problems, fleet, fleet health, fleet status, fleet problems, fleet summary, everything ok, problems environments, all health, fleet stopped, unhealthy fleet, problems my environments, needs my attention, check fleet, anything down, fleet overview, fleet attention, problems anywhere, problems now, problems know, everything status, everything status fleet, fleet briefing, worry, anything problem, all ok, problems today, fleet ok, everything overview, fleet crash, containers down fleet
    kind: read
    needs: [environment.list, container.list]
    uses: [project.list, container.get, swarm_service.list, swarm_service.tasks]

  git_repository.list:
    route: GET /customize/git-repositories
    title: List Git repositories
    words: repositories, connected repositories, Git remotes, repositories Arcane knows, Git credentials, Git sources
    show: [id, name, url, authType, enabled]
  git_repository.get:
    route: GET /customize/git-repositories/{id}
    title: Get a Git repository
    words: repository address, repository details, repository auth type, repository auth method, Git repository config
  git_repository.create:
    route: POST /customize/git-repositories
    title: Add a Git repository
    words: connect repository, add repository SSH key, add Git credentials, add Git repository address, give Arcane access repository, add GitHub, connect Git, add private repository, add repository token, tell Arcane about repository
    arguments:
      authType: none, http (username and token) or ssh (sshKey).
  git_repository.update:
    route: PUT /customize/git-repositories/{id}
    title: Update a Git repository
    words: change repository token, change repository address, change repository credentials, rotate repository SSH key, rename repository, change Git token, change Git credentials, change Git password, repository moved change address, change Git SSH key, repository token expired, disable repository
  git_repository.delete:
    route: DELETE /customize/git-repositories/{id}
    title: Delete a Git repository
    words: delete repository, disconnect repository
  git_repository.test:
    route: POST /customize/git-repositories/{id}/test
    title: Test access to a Git repository
    words: test repository, test Git connection, test repository credentials, test deploy key, clone repository works, Arcane reach repository, Git token works, check Git access, Arcane clone repository
  git_repository.branches:
    route: GET /customize/git-repositories/{id}/branches
    title: List a Git repository's branches
    words: branches, repository branch exists, repository has branch
    pick: branches
    paging: unpaged
  git_repository.files:
    route: GET /customize/git-repositories/{id}/files
    title: List the files in a Git repository
    words: repository files, repository folders, repository content, repository tree, where file repository, Compose file repository, search file repository, browse repository, browse Git repository
    pick: files
    paging: unpaged
  git_repository.replace_all:
    route: POST /git-repositories/sync
    title: Replace the whole list of Git repositories
    words: sync all repositories agent
    kind: destructive
    note: Deletes every repository that is not in the call.

  gitops_sync.list:
    route: GET E/gitops-syncs
    title: List GitOps syncs
    words: GitOps, projects synced Git, projects deployed Git, GitOps configs, projects deployed repository, Git syncs, projects managed Git, projects from repository, deploy from Git, apps from Git, sites deployed Git
    show: [id, name, projectName, branch, autoSync, lastSyncStatus, lastSyncAt, lastSyncError]
    arguments:
      autoSync: { type: boolean }
    offMatters: [autoSync]
  gitops_sync.get:
    route: GET E/gitops-syncs/{syncId}
    title: Get a GitOps sync
    words: GitOps details, GitOps config, sync branch, sync schedule
  gitops_sync.create:
    route: POST E/gitops-syncs
    title: Create a GitOps sync
    words: deploy project from Git, automatic deploy Git, sync project Git automatically, create GitOps, link project repository, track repository, deploy project repository Git, automatic deploy branch, project follow repository, keep project in sync repository, manage project Git, set up GitOps project, project track branch, redeploy project repository changes, create project from Git, deploy Compose file repository, deploy file repository check hourly, keep project deployed branch automatically, redeploy project push main branch
    note: Runs the first sync at once, which makes a new project.
    show: &syncFields [
      id,
      name,
      branch,
      composePath,
      projectName,
      projectId,
      autoSync,
      syncInterval,
      lastSyncStatus,
      lastSyncError,
    ]
  gitops_sync.update:
    route: PUT E/gitops-syncs/{syncId}
    title: Update a GitOps sync
    words: change sync interval, change sync branch, disable automatic sync, enable automatic sync, change GitOps, change sync path, change sync schedule, sync every minutes, change GitOps branch, change project branch, pause sync, sync follow branch, change sync Compose path, change Git sync follow, Git sync follow other branch, change Git sync hourly
    show: *syncFields
  gitops_sync.delete:
    route: DELETE E/gitops-syncs/{syncId}
    title: Delete a GitOps sync
    words: stop syncing Git, unlink project Git, delete GitOps, stop GitOps, stop managing project Git, disconnect project Git, stop project following repository, delete sync, detach project repository
  gitops_sync.import:
    route: POST E/gitops-syncs/import
    title: Import several GitOps syncs
    words: import GitOps, import syncs JSON
    note: Counts the syncs that were saved. gitops_sync.list shows whether their first runs worked.
  gitops_sync.run:
    route: POST E/gitops-syncs/{syncId}/sync
    title: Sync a project from Git now
    words: sync now, pull Git, run sync, force sync, pull latest commit, sync Git, run GitOps, pull changes repository, pull latest Git, redeploy from Git, deploy latest commit, refresh from Git, sync project repository, pull commit project, apply Git changes now, fetch Git deploy now, update project from Git, update environment repository, project behind repository update, catch up repository, deploy merged changes Git
    kind: destructive
    note: Overwrites the project's files and can redeploy it.
    untimed: true
  gitops_sync.status:
    route: GET E/gitops-syncs/{syncId}/status
    title: Get a GitOps sync's status
    words: last sync, sync result, sync failed, GitOps status, when sync, sync commit, project synced Git, sync up to date, last Git pull result, project commit, commit deployed, last sync result, project behind Git, sync error, project last synced, project not syncing Git problem, project in sync repository
  gitops_sync.files:
    route: GET E/gitops-syncs/{syncId}/files
    title: List the files of a GitOps sync
    words: GitOps files, synced files
    pick: files
    paging: unpaged

  gitops_backup.list:
    route: GET E/gitops-syncs/{syncId}/backup/history
    title: List a project's backup commits in Git
    words: Git backup history
    arguments:
      limit: { minimum: 1, description: Commits to return. }
  gitops_backup.get:
    route: GET E/gitops-syncs/{syncId}/backup/history/{commit}
    title: Get one backup commit
    words: Git backup diff
  gitops_backup.preview:
    route: GET E/gitops-syncs/{syncId}/backup/preview
    title: Preview the next backup to Git
    words: preview Git backup
  gitops_backup.resolve:
    route: POST E/gitops-syncs/{syncId}/backup/resolve
    title: Resolve a conflict in a backup to Git
    words: Git conflict, backup Git conflict keep Arcane version, fix Git backup conflict
    kind: destructive
    arguments:
      strategy: { enum: [use_arcane, use_repository] }

  image.list:
    route: GET E/images
    title: List images
    words: images, unused images, biggest images, downloaded images, pulled images, images on disk, image tags, images locally, cached images, nginx versions downloaded, nginx images, all images, images environment, images size, old images, oldest images, images tagged, image versions locally, image already downloaded, copy nginx:1.25 environment, nginx:1.25 downloaded, nginx:1.25 environment, images safe to remove, image sizes
    arguments:
      inUse: { type: boolean }
      updates: { type: boolean, description: Only those with or without a known update. }
    show: [id, repoTags, size, inUse, updateInfo.hasUpdate]
  image.get:
    route: GET E/images/{imageId}
    title: Inspect an image
    words: image config, image entrypoint, image digest, image labels, image architecture, image size, image variables, when image built, image exposed ports, image command, image default command, image user, image created, image platform, image ID
  image.counts:
    route: GET E/images/counts
    title: Count images and their size
    words: total image size, images disk usage, count unused images, image stats, images disk total, how much disk images, used unused images count, count images disk, images disk altogether
  image.history:
    route: GET E/images/{name}/history
    title: List an image's layers
    words: layers, image build steps, how image built, layer sizes, image steps, why image big, image layer history, image Dockerfile steps, commands made image, image build commands
    arguments:
      name: &imageName "ID, or a tag with no / in it."
    show: [created, size, createdBy]
  image.attestations:
    route: GET E/images/{name}/attestations
    title: Get an image's attestations (SBOM, provenance)
    words: attestations, image signed, image packages, build provenance, image origin, who built image
    arguments:
      name: *imageName
  image.search:
    route: GET E/images/search
    title: Search Docker Hub for images
    words: search Docker Hub, search image, official image, image Docker Hub, search registry image, public image, image available Docker Hub, images Docker Hub, Docker image exists, search Docker image nginx, someone publish image, image for nginx, community image, search Docker Hub nginx, search public images, images out there, search images nginx, images available nginx
    required: [term]
  image.pull:
    route: POST E/images/pull
    title: Pull an image
    words: download image, pull Docker Hub, pull latest image, pull registry, pull, update image, pull nginx:1.25, download nginx:1.25, refresh image, pull image Docker Hub, download image Docker Hub, pull image registry, pull image environment, pull nginx, have image ready, pull image ahead, pull nginx:1.25 environment, create nginx:1.25 pull, download image tag, pull image tag, pull latest nginx, upload nginx:1.25 raspberry, latest nginx:1.25 image downloaded
  image.build:
    route: POST E/images/build
    title: Build an image
    words: build Dockerfile, build, create image Dockerfile, build push image, build image Git, build from Dockerfile, image builder, build nginx:1.25 Git Dockerfile, build image repository Dockerfile
    arguments:
      contextDir: "A Git URL, or a folder on Arcane's host: build_file paths are below the buildsDirectory setting."
  image.tag:
    route: POST E/images/{name}/tag
    title: Tag an image
    words: rename image, add image tag, image new name, tag nginx:1.25, mark image, change image name, alias image, give image another name, nginx:1.25 new name, copy image tag
    arguments:
      name: *imageName
  image.export:
    route: GET E/images/{name}/export
    title: Save an image as a tar file
    words: export image, download image tar, image tar, save image file, image as file, copy image another environment, export image file, export image USB, export image offline environment, download image file, back up image, archive image, export nginx:1.25, save nginx:1.25 tar, put image tar file, create tar of image
    arguments:
      name: *imageName
  image.upload:
    route: POST E/images/upload
    title: Load an image from a tar file
    words: import image, upload tar, load image, import tar, upload image file, import image file, restore image tar, load tar archive, upload image, upload image tar Docker, load saved image, import image archive, add image tar, load docker save output, upload saved image environment
    uploadKind: image
    untimed: true
  image.delete:
    route: DELETE E/images/{imageId}
    title: Delete an image
    words: untag image, force delete image, delete old image, delete nginx:1.25, delete image environment, delete image tag, delete nginx image, delete one unused image, delete image size
    arguments:
      force: Also when it has several tags, or a stopped container uses it.
  image.prune:
    route: POST E/images/prune
    title: Prune unused images
    words: delete unused images, prune images, prune image layers, delete all unused images, delete old images, delete old image versions, prune images disk, delete dangling images, delete untagged layers, prune image disk
    lock: environment
    preview: system.prune_preview
    untimed: true
    query: {}
    omit: [filters]
    defaults: { mode: dangling }
    defaultsWhen: [{ argument: dangling, is: [false], defaults: { mode: all } }]
    arguments:
      mode:
        enum: [dangling, all, olderThan]
        description: "`dangling`, the default, takes only untagged images; `all` takes every unused one."
      dangling: "false means mode `all`."

  image_patch.list:
    route: GET E/images/patches
    title: List past image patches
    words: patch history, patched images
    paging: database
  image_patch.targets:
    route: GET E/images/patch-targets
    title: List the images that can be patched
    words: patchable images, fixable images, images eligible patch, images could be patched
  image_patch.create:
    route: POST E/images/{imageId}/patch
    title: Patch an image's vulnerable packages
    words: patch image, patch vulnerabilities, fix image vulnerabilities
    reply: activity

  image_update.summary:
    route: GET E/image-updates/summary
    title: Count the images that have an update
    words: updates summary, count updates, count outdated images, pending updates, update count, update overview
  image_update.list:
    route: GET E/image-updates/by-refs
    title: Get stored update results for image names
    words: cached update results, stored updates, last update check results, update results refs
    required: [imageRefs]
    arguments:
      imageRefs: { type: array, items: { type: string } }
  image_update.release_notes:
    route: GET A/images/updates/releasenotes
    title: Get the release notes of an image's update
    words: image changelog, update changelog, changelog image version, what changed new version image
    arguments:
      version: The newer version's tag.
  image_update.check_ref:
    route: GET E/image-updates/check
    title: Check an image name for an update
    words: image outdated, image latest, check image update, newer tag, newer digest, check image reference, image latest version, nginx:1.25 outdated, nginx:1.25 image latest, check one image update, nginx:1.25 updated, check nginx:1.25, nginx outdated, nginx image outdated, nginx:1.25 new build published, tag outdated, tag stale, nginx:1.25 new version published, nginx:1.25 latest, outdated version image, outdated nginx:1.25 running, outdated version nginx image
    kind: write
    required: [imageRef]
  image_update.check_by_id:
    route: GET E/image-updates/check/{imageId}
    title: Check an image ID for an update
    words: check update image digest sha256, check update by ID
    kind: write
  image_update.check_batch:
    route: POST E/image-updates/check-batch
    title: Check several images for updates
    words: check several updates, check list images updates
    untimed: true
  image_update.check_all:
    route: POST E/image-updates/check-all
    title: Check all images for updates
    words: check updates, outdated images, updates available, outdated, outdated containers, check everything updates, refresh update check, check new versions, outdated pull, container updates available, refresh update status, image update, update check, search updates, anything outdated, my images outdated, check registries newer images, scan outdated versions, running outdated, run update check, all images outdated, list all images outdated, search outdated images
    untimed: true

  job.list:
    route: GET E/jobs
    title: List background jobs
    words: jobs, scheduled jobs, jobs next run, job status, automatic jobs, Arcane schedule, what Arcane runs automatically, Arcane timer, recurring jobs, next scan when, periodic jobs, maintenance jobs, housekeeping tasks, next scan due, vulnerability scan due, next scheduled prune due, next check run, next job
    pick: jobs
    paging: unpaged
    show: [id, name, enabled, schedule, nextRun]
  job.run:
    route: POST E/jobs/{jobId}/run
    title: Run a background job now
    words: run job, run job manually, run scheduled now, run polling now, run prune job now, run job early, trigger job, run heal job, run image polling job, run check job now, run update check job
    kind: destructive
    note: Some jobs prune, update or restart containers. Before Arcane 2.11 it answers "completed" even if the job failed; later it only starts a run, whose outcome job_history.get gives.
    untimed: true
    check: activity.list
    arguments:
      jobId: From job.list, such as scheduled-prune.
  job.restart:
    route: POST E/jobs/{jobId}/restart
    title: Restart a background job's worker
    words: restart job, stuck job
  job.get_schedules:
    route: GET E/job-schedules
    title: Get the schedules of background jobs
    words: job schedule, cron expressions, polling interval, when scheduled prune, update check schedule, when job run, how often check updates, how often prune, how often scan, when automatic prune, when updater run, schedule of jobs
  job.update_schedules:
    route: PUT E/job-schedules
    title: Change the schedules of background jobs
    words: change job schedule, reschedule, change polling interval, change cron, schedule update check, schedule prune, schedule scan, change auto-update schedule, change updater time, change updater schedule, change job time, run job hourly, run update check hourly, run prune weekly, change scan schedule, check updates daily, change update check schedule, run scan nightly, run updater nightly, change prune schedule, run job daily, change vulnerability scan schedule, change job daily, change updater nightly, check image updates daily, poll hourly, change automatic prune weekly, change prune weekly
    check: job.get_schedules
    note: Each value is a cron expression of six fields, seconds first.

  job_history.list:
    route: GET E/jobs/{jobId}/runs
    title: List a job's runs
    words: job history, failed job runs, job failed, job failed recently, job last run, job results, job ran, past job executions
    arguments:
      limit: { minimum: 1, description: Runs on a page. }
  job_history.get:
    route: GET E/jobs/{jobId}/runs/{runId}
    title: Get one run of a job
    words: job run details, job run result, why job run failed, one job run failed
  job_history.acknowledge:
    route: POST E/jobs/{jobId}/runs/{runId}/ack
    title: Acknowledge a job run
    words: acknowledge job, dismiss job failure
  job_history.cancel:
    route: POST E/jobs/{jobId}/runs/{runId}/cancel
    title: Cancel a job run
    words: cancel job
    lock: none
    kind: destructive
  job_history.resolve:
    route: POST E/jobs/{jobId}/runs/{runId}/resolve
    title: Mark a job run as resolved
    words: resolve job
    replacedBy: job_history.acknowledge
  job_history.retry:
    route: POST E/jobs/{jobId}/runs/{runId}/retry
    title: Retry a job run
    words: retry job, retry failed job
    reply: started
    check: job_history.get
    kind: destructive
    note: Some jobs prune, update or restart containers.

  mfa.status:
    route: GET /auth/me/mfa
    title: Get my two-factor status
    words: MFA, MFA enabled, recovery codes remaining, count recovery codes, recovery codes left, how many recovery codes
  mfa.enable:
    route: POST /auth/me/mfa/enable
    title: Turn on two-factor sign-in
    words: enable MFA, require MFA, add MFA, protect account MFA, set up MFA
    reveals: ["*"]
  mfa.disable:
    route: POST /auth/me/mfa/disable
    title: Turn off two-factor sign-in
    words: disable MFA, remove MFA, delete MFA my account, stop asking MFA, delete MFA
    kind: destructive
  mfa.regenerate_codes:
    route: POST /auth/me/mfa/recovery-codes/regenerate
    title: Replace my recovery codes
    words: regenerate recovery codes, new backup codes, generate recovery codes, new MFA codes, lost recovery codes, create recovery codes, recovery codes used up, change recovery codes, rotate recovery codes, all recovery codes used
    kind: destructive
    reveals: ["*"]
  mfa.begin_passkey:
    route: POST /auth/mfa/passkey/begin
    title: Begin a two-factor check with a passkey
    words: MFA challenge
  mfa.finish_passkey:
    route: POST /auth/mfa/passkey/finish
    title: Finish a two-factor check with a passkey
    words: verify MFA challenge
    reveals: [token, refreshToken]
  mfa.use_recovery_code:
    route: POST /auth/mfa/recovery
    title: Sign in with a recovery code
    words: use recovery code, lost passkey recovery code
    reveals: [token, refreshToken]
    secretArguments: [code]

  mobile_push.status:
    route: GET /apns/status
    title: Get the mobile push status and devices
    words: paired phones, phones, push devices
  mobile_push.create_pairing_token:
    route: POST /apns/pairing-token
    title: Create a token that pairs a phone
    words: pair phone, phone QR code
    reveals: ["*"]
  mobile_push.register_device:
    route: POST /apns/devices
    title: Register a phone for push notifications
    words: add phone, notify my phone, enable phone notifications
    arguments:
      label: The phone's name.
  mobile_push.update_device:
    route: PATCH /apns/devices/{id}
    title: Update a phone's push settings
    words: change phone notifications, rename phone
    arguments:
      label: The phone's name.
  mobile_push.delete_device:
    route: DELETE /apns/devices/{id}
    title: Remove a phone from push notifications
    words: delete phone, stop phone notifications, stop sending phone, unpair phone, delete old phone, disable phone
  mobile_push.test_device:
    route: POST /apns/devices/{id}/test
    title: Send a test push to a phone
    words: test phone notification

  network.list:
    route: GET E/networks
    title: List networks
    words: networks, unused networks, network drivers, network names, networks environment, all networks, bridge networks, network exists, network named nginx
    defaults: { sort: name }
    show: [name, driver, scope, inUse]
    arguments:
      inUse: { type: boolean }
  network.get:
    route: GET E/networks/{networkId}
    title: Inspect a network
    words: network subnet, network gateway, network address range, containers attached network, network driver, network config, containers network, network members, containers connected network, network addresses, who network, network DNS, network range, network use
    omit: [sort, order]
  network.counts:
    route: GET E/networks/counts
    title: Count networks by use
    words: count networks, count unused networks, network stats
  network.topology:
    route: GET E/networks/topology
    title: Map which containers are on which networks
    words: topology, containers connected, containers talk each other, network map
  network.create:
    route: POST E/networks
    title: Create a network
    words: create subnet, create internal network, create isolated network, create new network containers, create network containers, create private network, create network project
    defaults: { options: {} }
  network.connect:
    route: POST E/networks/{networkId}/connect
    title: Connect a container to a network
    words: add container network, connect network, put container on network, join network, give container access network, add nginx network, connect nginx network, change container network add, connect container other network, let container reach network, move container network
  network.disconnect:
    route: POST E/networks/{networkId}/disconnect
    title: Disconnect a container from a network
    words: remove container network, disconnect network, container leave network, remove nginx network, isolate container, remove container from public network, cut container access network
  network.delete:
    route: DELETE E/networks/{networkId}
    title: Delete a network
    words: delete network, delete old network, delete one unused network, destroy network
  network.prune:
    route: POST E/networks/prune
    title: Prune unused networks
    words: delete unused networks, delete all unused networks
    lock: environment
    preview: system.prune_preview

  notification.list:
    route: GET E/notifications/settings
    title: List notification providers
    words: notifications, notification settings, where notifications sent, notifications configured, notification destinations, notification channels enabled, where alerts go
    show: [provider, enabled]
    hide: [config.customHeaders, config.user, config.topic]
  notification.get:
    route: GET E/notifications/settings/{provider}
    title: Get a notification provider's settings
    words: Discord settings, Discord config, email settings, Discord notification details, Discord topic, ntfy topic alerts, Discord channel notifications go, SMTP server configured, Discord notification address
    hide: [config.customHeaders, config.user, config.topic]
  notification.set:
    route: POST E/notifications/settings
    title: Set up or change a notification provider
    words: set up notifications, add Discord, send notifications Discord, notify, change notification, enable notifications, change email settings, change Discord webhook, notify updates, set up email, disable notification, want Discord message, notify when updated, connect Discord, change Discord, notify me, notify me vulnerability, notify me Discord, notify me updates, notify me container, send notifications email, change notification events, create notification, notify me problem, notify me image update Discord, change SMTP, change Discord channel, add email notifications, change Discord token, notify me crash
    hide: [config.customHeaders, config.user, config.topic]
    arguments:
      config: The provider's own fields, such as webhookUrl for generic.
      provider: Such as discord, email, telegram, slack, ntfy, gotify or generic.
    kind: destructive
    note: Replaces the provider's whole config, so a token that is left out is lost.
  notification.delete:
    route: DELETE E/notifications/settings/{provider}
    title: Delete a notification provider
    words: delete notifications, delete Discord, stop notifications, stop sending Discord, disable Discord, stop Discord messages, delete Discord notifications, no more Discord notifications, stop email notifications
  notification.test:
    route: POST E/notifications/test/{provider}
    title: Send a test notification
    words: test notification, test Discord, test email, test message, notifications arrive, send test alert, send notification, Discord notifications work, check notifications, check Discord, send test Discord, test SMTP
  notification.dispatch:
    route: POST /notifications/dispatch
    title: Send an agent's notification through the manager
    words: dispatch notification, relay notification
    credential: argument
    required: [apiKey]

  oidc.status:
    route: GET /oidc/status
    title: Get the single sign-on status
    words: SSO enabled, SSO configured, SSO
  oidc.config:
    route: GET /oidc/config
    title: Get the single sign-on client configuration
    words: SSO config, SSO client ID, SSO issuer, SSO settings, SSO redirect scopes
  oidc.begin_login:
    route: POST /oidc/url
    title: Get a single sign-on address
    words: SSO authorization URL, sign in SSO, SSO login URL, SSO auth URL
  oidc.finish_login:
    route: POST /oidc/callback
    title: Finish a single sign-on
    words: SSO callback code
    reveals: [token, refreshToken]
    secretArguments: [code]
    note: Arcane also wants the cookie of the browser that began the sign-in; without one, use the device sign-in.
  oidc.begin_device_login:
    route: POST /oidc/device/code
    title: Begin a single sign-on from a device
    words: device code, device flow, device authorization
    reveals: [deviceCode]
    next: [oidc.finish_device_login]
  oidc.finish_device_login:
    route: POST /oidc/device/token
    title: Finish a single sign-on from a device
    words: device token, exchange device code
    reveals: [token, refreshToken]
    secretArguments: [deviceCode]

  oidc_mapping.list:
    route: GET /oidc/role-mappings
    title: List the mappings from SSO groups to roles
    words: group mappings, role mappings, SSO groups roles, SSO mappings, group role rules
  oidc_mapping.create:
    route: POST /oidc/role-mappings
    title: Map an SSO group to a role
    words: add group mapping, assign SSO group role, SSO group admin, add role mapping, map group role, SSO group should be admins, SSO group gets role, everyone SSO group role, give SSO group access, SSO group admin assign, change SSO group admin, link group role
    rename: { environmentId: scopeEnvironmentId }
  oidc_mapping.update:
    route: PUT /oidc/role-mappings/{id}
    title: Update a mapping from an SSO group to a role
    words: change group mapping, change SSO group role, change role mapping
    rename: { environmentId: scopeEnvironmentId }
  oidc_mapping.delete:
    route: DELETE /oidc/role-mappings/{id}
    title: Delete a mapping from an SSO group to a role
    words: delete group mapping, delete role mapping, unmap group, delete SSO mapping, delete SSO group role, stop SSO group role automatically, remove role SSO group

  passkey.list:
    route: GET /auth/me/passkeys
    title: List my passkeys
    words: passkeys, registered passkeys, passkey credentials, passkeys my account
  passkey.capabilities:
    route: GET /auth/me/passkeys/capabilities
    title: Get what my account can do with passkeys
    words: passkey capabilities, passkey support
  passkey.rename:
    route: PUT /auth/me/passkeys/{id}
    title: Rename a passkey
    words: change passkey name, change passkey label, label passkey
  passkey.delete:
    route: DELETE /auth/me/passkeys/{id}
    title: Delete a passkey
    words: delete lost passkey, delete passkey my account, lost passkey disable, revoke passkey
  passkey.begin_registration:
    route: POST /auth/me/passkeys/register/begin
    title: Begin adding a passkey
    words: add passkey, register passkey, set up passkey, change sign in passkey, use passkey sign in, enable passkey
  passkey.finish_registration:
    route: POST /auth/me/passkeys/register/finish
    title: Finish adding a passkey
    words: finish passkey registration, finish passkey enrollment, finish passkey setup
  passkey.begin_step_up:
    route: POST /auth/me/passkeys/reauth/begin
    title: Begin proving my identity again with a passkey
    words: step up, reauthenticate passkey
  passkey.finish_step_up:
    route: POST /auth/me/passkeys/reauth/finish
    title: Finish proving my identity again with a passkey
    words: finish step up
    reveals: [token]
  passkey.step_up_with_password:
    route: POST /auth/me/passkeys/reauth/password
    title: Prove my identity again with a password
    words: step up password, reauthenticate password, confirm password
    reveals: [token]
  passkey.login_availability:
    route: GET /auth/passkey/login/availability
    title: Check whether passkey sign-in is available
    words: passkey login available, passwordless available
  passkey.begin_login:
    route: POST /auth/passkey/login/begin
    title: Begin a sign-in with a passkey
    words: sign in passkey, passwordless sign in
  passkey.finish_login:
    route: POST /auth/passkey/login/finish
    title: Finish a sign-in with a passkey
    words: finish passkey login
    reveals: [token, refreshToken]
  passkey.finish_mobile_login:
    route: POST /auth/passkey/mobile/finish
    title: Finish a phone's sign-in with a passkey
    words: finish phone passkey login
  passkey.exchange_mobile_login:
    route: POST /auth/passkey/mobile/exchange
    title: Exchange a phone's passkey sign-in for a session
    words: exchange phone login
    reveals: [token, refreshToken]
    secretArguments: [codeVerifier]

  podman.status:
    route: GET E/podman/status
    title: Check which Podman features are available
    words: Podman status, Podman support
  podman.info:
    route: GET E/podman/info
    title: Get Podman's host information
    words: Podman version, Podman details, Podman rootless
  podman.auto_update_run:
    route: POST E/podman/autoupdate
    title: Run Podman's auto-update
    words: update Podman containers
    kind: destructive
    when: [{ argument: dryRun, is: [false, null] }]
    untimed: true
  podman.kube_play:
    route: POST E/podman/kube/play
    title: Create pods from Kubernetes YAML
    words: deploy Kubernetes, apply Kubernetes manifest
    kind: destructive
    when: [{ argument: replace, is: [true] }]
    untimed: true
    check: podman_pod.list
  podman.kube_down:
    route: POST E/podman/kube/down
    title: Remove the pods of a Kubernetes YAML
    words: stop Kubernetes, delete Kubernetes, undo Kubernetes YAML, tear down Kubernetes YAML
    kind: destructive
    arguments:
      force: Also deletes the volumes that the YAML made.
    check: podman_pod.list
  podman.kube_generate:
    route: POST E/podman/kube/generate
    title: Write Kubernetes YAML from pods or containers
    words: generate Kubernetes, export Kubernetes, convert Kubernetes, create Kubernetes YAML from pod
    kind: read

  podman_pod.list:
    route: GET E/podman/pods
    title: List Podman pods
    words: pods, running pods
  podman_pod.get:
    route: GET E/podman/pods/{podId}
    title: Inspect a Podman pod
    words: pod details
  podman_pod.stats:
    route: GET E/podman/pods/stats
    title: Get the CPU and memory use of Podman pods
    words: pod stats, pod CPU, pod memory
  podman_pod.processes:
    route: GET E/podman/pods/{podId}/top
    title: List the processes in a Podman pod
    words: pod processes
  podman_pod.create:
    route: POST E/podman/pods
    title: Create a Podman pod
    words: create pod
  podman_pod.lifecycle:
    route: POST E/podman/pods/{podId}/{action}
    title: Start, stop, restart, pause or kill a Podman pod
    words: start pod, stop pod, restart pod, pause pod, unpause pod, kill pod, stop nginx pod, start nginx pod, restart nginx pod
    kind: destructive
    when: [{ argument: action, is: [kill] }]
  podman_pod.delete:
    route: DELETE E/podman/pods/{podId}
    title: Delete a Podman pod
    words: delete pod
  podman_pod.prune:
    route: POST E/podman/pods/prune
    title: Prune stopped Podman pods
    words: prune pods, delete stopped pods, delete unused pods
    lock: environment

  podman_quadlet.list:
    route: GET E/podman/quadlets
    title: List Podman quadlets
    words: quadlets
  podman_quadlet.get:
    route: GET E/podman/quadlets/{name}
    title: Get a Podman quadlet
    words: quadlet status, quadlet details
  podman_quadlet.file:
    route: GET E/podman/quadlets/{name}/file
    title: Read a quadlet's unit file
    words: quadlet content, quadlet file
  podman_quadlet.create:
    route: POST E/podman/quadlets
    title: Install a Podman quadlet
    words: create quadlet
  podman_quadlet.update:
    route: PUT E/podman/quadlets/{name}
    title: Replace a quadlet's unit file
    words: change quadlet
  podman_quadlet.lifecycle:
    route: POST E/podman/quadlets/{name}/{action}
    title: Start, stop or restart a Podman quadlet
    words: start quadlet, stop quadlet, restart quadlet
    kind: destructive
    when: [{ argument: action, is: [stop, restart] }]
  podman_quadlet.delete:
    route: DELETE E/podman/quadlets/{name}
    title: Delete a Podman quadlet
    words: delete quadlet

  podman_secret.list:
    route: GET E/podman/secrets
    title: List Podman secrets
    words: Podman secrets
  podman_secret.get:
    route: GET E/podman/secrets/{secretId}
    title: Get a Podman secret's details
    words: Podman secret metadata
    hide: [secretData]
  podman_secret.create:
    route: POST E/podman/secrets
    title: Create a Podman secret
    words: store Podman secret
    secretArguments: [data]
  podman_secret.update:
    route: PUT E/podman/secrets/{secretId}
    title: Replace a Podman secret's value
    words: change Podman secret, rotate Podman secret
    kind: destructive
    secretArguments: [data]
  podman_secret.delete:
    route: DELETE E/podman/secrets/{secretId}
    title: Delete a Podman secret
    words: revoke Podman secret

  port.list:
    route: GET E/ports
    title: List published ports
    words: ports, ports in use, port conflict, port available, container ports, environment ports, who use port, which container port, who listening, ports taken, ports free, port taken, use port, port use container, port clash, ports published environment, what port, address in use, address in use container, port already allocated, port free
    defaults: { sort: hostPort }
    show: [containerName, hostIp, hostPort, containerPort, protocol]

  project.list:
    route: GET E/projects
    title: List Compose projects
    words: projects, running projects, stopped projects, archived projects, all projects, projects status, deployed projects, search projects, Compose apps, what deployed, Compose projects, projects environment, projects down, project exists, projects tagged, nginx project exists, projects outdated, apps Compose environment, my Compose apps, projects filtered tag
    defaults: { sort: name }
    arguments:
      status: With commas, from running, stopped and partially running.
      updates: { enum: [has_update, up_to_date, error, unknown] }
      archived: { enum: ["true", all], description: "Only the archived ones, or those too." }
      tags: Any of these, with commas.
    show: [id, name, status, runningCount, serviceCount, updateInfo.status]
    next: [project.runtime, project.logs, project.compose]
  project.get:
    route: GET E/projects/{projectId}
    title: Get a Compose project
    words: project status, project config, project path, project details, project source, project folder location, where project stored, project overview
    next: [project.runtime, project.compose, project.logs]
    withhold: &filledServices [services, runtimeServices.serviceConfig]
  project.counts:
    route: GET E/projects/counts
    title: Count projects by state
    words: count running stopped projects, projects summary, count projects status, count projects running, count projects stopped
  project.references:
    route: GET E/projects/references
    title: List only the names and IDs of projects
    words: project IDs, project names
  project.directories:
    route: GET A/projects/directories
    title: List the folders that hold projects
    words: projects root folders
  project.compose:
    route: GET E/projects/{projectId}/compose
    title: Read a project's Compose file and .env
    words: Compose content, project env, project variables, project YAML, project Compose, project definition, project defined, project environment variables, project Compose file, project env file, project variable value, how project defined, project env values, Compose file nginx, project Compose content, Compose file content, Compose file ports, Compose file services declared
    show: [id, name, composeFileName, composeContent, overrideContent, envContent]
    next: [project.edit_compose, project.set_env]
  project.runtime:
    route: GET E/projects/{projectId}/runtime
    title: Get the state of a project's services
    words: project status, project services, project containers, project health, project services running, project runtime, all project services up, project services status, project containers running, project containers status, project running, project members, containers member project, project parts healthy, project up, project services state, project services down, project services healthy, project all running
    next: [project.logs, container.diagnose]
    show: [
      id,
      name,
      status,
      statusReason,
      runningCount,
      serviceCount,
      runtimeServices.name,
      runtimeServices.containerName,
      runtimeServices.image,
      runtimeServices.status,
      runtimeServices.health,
      runtimeServices.ports,
    ]
    withhold: *filledServices
  project.updates:
    route: GET E/projects/{projectId}/updates
    title: Get a project's pending image updates
    words: project outdated, project images outdated, project updates available
    next: [project.redeploy]
    show: [id, name, updateInfo]
    withhold: *filledServices
  project.logs:
    route: SOCKET E/ws/projects/{projectId}/logs
    title: Read or search a project's logs
    words: project logs, follow project logs, Compose logs, project log errors, all services logs, logs all containers project, project output, project errors, project services output, multi service logs, all services output, project containers logs, project containers saying
    uses: [project.compose]
    reply: log_socket
  project.create:
    route:
      - { route: POST E/projects, from: 2.0.0 }
      - route: POST E/projects
        from: 2.8.0
        body:
          kind: multipart
          parts:
            project: { name: $name, composeContent: $composeContent, envContent: $envContent }
            manifest: { fileChanges: [] }
    title: Create a Compose project
    words: create project, create project from template, create project Compose, deploy new project, install template, import Compose, add existing Compose, add Compose file new project, add Compose file, create new project, create project YAML, add Compose Arcane, create project nginx, create nginx YAML, set up Compose project, create Compose, save Compose new project, create app Compose, host nginx Compose, create nginx Compose, make Compose file new project
    required: [name, composeContent]
    note: Saves the files. project.up deploys them.
    next: [project.up]
    uses: [project.list]
  project.update:
    route: PUT E/projects/{projectId}
    title: Rename a project or replace its Compose file or .env
    words: rename project, replace Compose, replace env, save Compose, upload new Compose, update project name Compose env, change project name, overwrite project Compose, replace whole Compose, replace whole env, fix project name
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    lock: project
    uses: [project.compose]
    arguments: { dropVariables: {} }
    check: project.compose
    next: [project.up]
    show: [id, name, status, composeFileName]
  project.set_env:
    title: Set variables in a project's .env
    words: set variable, add project variable, change env, change variable, set env password, add env, change project variable value, set variable value, set PUID project, update project variable, project needs variable, add variable, change variable project env, set timezone project, change project variable, project variable change value, put variable project, change project password env, add variable project environment, change project timezone, add project secret env, set key project env
    kind: write
    lock: project
    needs: [project.compose, project.update]
    note: "Values are stored literally: $NAME is not expanded. project.up applies them."
    arguments:
      projectId: {}
      variables:
        type: object
        additionalProperties: { type: string }
        description: Names and their new values.
      environmentId: {}
    required: [projectId, variables]
    check: project.compose
    next: [project.up]
  project.unset_env:
    title: Remove variables from a project's .env
    words: delete variable, unset variable, delete project variable, delete env, delete variable env, delete variable project env, delete env line, delete variable project environment, delete DEBUG environment
    kind: destructive
    lock: project
    needs: [project.compose, project.update]
    arguments:
      projectId: {}
      names: { type: array, items: { type: string }, minItems: 1 }
      environmentId: {}
    required: [projectId, names]
    check: project.compose
    next: [project.up]
  project.edit_compose:
    title: Replace a piece of a project's Compose file
    words: change Compose, change project Compose, add Compose service, change Compose image tag, change Compose port, replace Compose line, change project image version, change project port, add project service, change YAML, add project Compose, add Compose healthcheck, add Compose service limit, edit project, change Compose mount volume, add Compose volume, remove Compose service, remove Compose line, add Compose labels, add Compose network, change Compose restart policy, change Compose file image, remove port Compose, remove from project Compose, add service project Compose, create project Compose service, change Compose line, pin Compose image version, search replace Compose, patch Compose, change published port Compose file
    kind: write
    lock: project
    needs: [project.compose, project.update]
    note: oldText must occur once in the text that project.compose shows; (hidden) keeps that value.
    arguments:
      projectId: {}
      oldText: { type: string, minLength: 1 }
      newText: { type: string }
      environmentId: {}
    required: [projectId, oldText, newText]
    takesMask: [oldText, newText]
    check: project.compose
    next: [project.up]
  project.up:
    route: POST E/projects/{projectId}/up
    title: Deploy or start a project
    words: deploy project, start project, start Compose, run project, start all project services, project up, Compose up, start stopped project, deploy Compose, start project services, deploy new project, start project again, start whole project, start nginx project, apply Compose project, launch project
    onArcane3: { added: [build] }
    kind: destructive
    when: [
      { argument: recreateVolumes, is: [true] },
      { argument: forceRecreate, is: [true] },
      { argument: removeOrphans, is: [true] },
    ]
    lock: project
    uses: [project.runtime, container.list, container.get, container.logs]
    check: project.runtime
    argumentSince: { recreateVolumes: 2.7.0 }
  project.down:
    route: POST E/projects/{projectId}/down
    title: Stop a project and remove its containers
    words: stop project, stop Compose, stop all project containers, stop project services, stop project keep data, project down, Compose down, stop whole project, project offline, stop nginx project, stop project containers networks, project not running stop
    kind: destructive
    lock: project
    untimed: true
    check: project.runtime
  project.restart:
    route: POST E/projects/{projectId}/restart
    title: Restart a project
    words: restart project service, restart Compose, restart all project containers, restart whole project
    lock: project
    uses: [project.runtime, container.list, container.get, container.logs]
    untimed: true
    check: project.runtime
    argumentSince: { services: 2.4.0 }
  project.redeploy:
    route: POST E/projects/{projectId}/redeploy
    title: "Update a project: pull its images and recreate it"
    words: redeploy, update project, upgrade project, pull redeploy, stop recreate project, update project latest images, apply project changes, pull restart project, deploy latest version project, deploy new version project, update project new version, redeploy project changes, deploy project again, project pick up changes, project latest version, update nginx project, pull project images redeploy, project new release update, refresh project, recreate project, update whole project, apply Compose changes, changed Compose redeploy, changes take effect
    onArcane3: { added: [build] }
    kind: destructive
    lock: project
    uses: [
      project.runtime,
      project.pull,
      image.pull,
      image.list,
      container.list,
      container.get,
      container.logs,
    ]
    reply: progress
    untimed: true
    check: project.runtime
    argumentSince: { recreateVolumes: 2.7.0 }
  project.update_services:
    route: POST E/projects/{projectId}/update-services
    title: Pull and recreate some of a project's services
    words: update one service, update project service, redeploy one service, redeploy project service, update service project, update only service project, update service project newer image, recreate service project, pull service project, upgrade service project, update several services project, update project nginx service, bump service project latest image, update nginx service, update only frontend project
    kind: destructive
    lock: project
    untimed: true
    check: project.runtime
  project.pull:
    route: POST E/projects/{projectId}/pull
    title: Pull a project's images
    words: pull project, pull latest project images, pull Compose images, download project images, pull new images project, prefetch project images, refresh project images only, pull project images only, refresh project images
    lock: project
    check: image.list
    next: [project.up]
  project.build:
    route: POST E/projects/{projectId}/build
    title: Build a project's images
    words: build project, build Compose, build project services, build project Dockerfile, rebuild project images source code, build project images
    lock: project
    check: image.list
    next: [project.up]
  project.archive:
    route: POST E/projects/{projectId}/archive
    title: Archive a project
    words: archive, hide project list, hide project, archive old project, archive project keep files, retire project without deleting
    lock: project
  project.unarchive:
    route: POST E/projects/{projectId}/unarchive
    title: Bring back an archived project
    words: unarchive, restore archived project, restore project archive, show archived project again, archived project list again, unarchive project list
    lock: project
  project.destroy:
    route: DELETE E/projects/{projectId}/destroy
    title: Destroy a project
    words: delete project, delete project permanently, delete project files volumes, delete project everything, delete nginx project, delete old project, delete project data, delete whole project, delete unused project, delete project folder files, delete project along folder
    lock: project
    untimed: true
    defaults: { removeFiles: false, removeVolumes: false }
    arguments:
      removeFiles: Also deletes its folder, with the Compose file and .env.
      removeVolumes: Also deletes its volumes and their data.
  project.list_tags:
    route: GET E/projects/tags
    title: List the tags of all projects
    words: project tags, tags use
  project.set_tag:
    route: PATCH E/projects/{projectId}/tags
    title: Add or remove a project's tag
    words: tag project, add project tag, remove project tag, change project tags, untag project, mark project, group project tag, categorize project, label project, delete project label

  project_file.list:
    route:
      - { route: "GET E/projects/{projectId}/files", pick: directoryFiles }
      - { route: "GET E/projects/{projectId}/workspace", pick: files, folder: $path }
    title: List a project's files
    words: project folder, project workspace, project file tree, project folder content, files project folder, project directory files, other files project, files beside Compose
    paging: unpaged
    show: [relativePath, isDirectory, size]
    arguments:
      path: The folder to list. Without it, Arcane 2 lists the whole project and Arcane 3 its root.
    onArcane3: { query: { path: $path|relative }, folder: null }
    note: project.compose shows the Compose file and .env, which this list can leave out.
  project_file.get:
    route:
      - GET E/projects/{projectId}/file
      - GET E/projects/{projectId}/workspace/file
    title: Read a file of a project
    words: project file content, project include file, project config file, file project folder, file inside project folder, read file project Compose folder, nginx config file project, file content project folder, file beside Compose file, included Compose file, include file content
    required: [relativePath]
  project_file.download:
    route: GET E/projects/{projectId}/workspace/file/download
    title: Download a file of a project
    words: download project file, download file project folder, copy file out project, download project config file
    required: [relativePath]
  project_file.update:
    route:
      - PUT E/projects/{projectId}/includes
      - route: PUT E/projects/{projectId}/workspace
        body:
          kind: multipart
          withRevision: true
          parts:
            manifest:
              fileChanges: [{ operation: update_file, relativePath: $relativePath, uploadIndex: 0 }]
          file: $content|filePart
    title: Replace the text of a project's file
    words: change project file, change include file, save project file, overwrite project file, change file project folder, change config file project, replace file project
    kind: destructive
    lock: project
    required: [relativePath, content]
    show: [name, message, activityId]
  project_file.change:
    route: PUT E/projects/{projectId}/workspace
    title: Create, move, rename or delete a project's files
    words: create project file, delete project file, rename project file, move project file, upload project file, create project folder, change project workspace, add file project, add file beside Compose project, delete file project folder, create config file project, upload file project folder, create folder project, put file beside Compose file project
    show: [message, activityId]
    kind: destructive
    lock: project
    body: &changeFile
      kind: multipart
      withRevision: true
      parts:
        manifest:
          fileChanges:
            - operation: $operation
              relativePath: $relativePath
              newName: $newName
              newParentPath: $newParentPath
              recursive: $recursive
              uploadIndex: $content|firstUpload
      file: $content|filePart
    arguments: &changeFileArguments
      operation:
        type: string
        enum: [create_file, create_folder, update_file, rename, move, delete]
      content: { type: string, description: "The whole text, for create_file and update_file." }
    required: [operation, relativePath]

  registry.list:
    route: GET /container-registries
    title: List container registries
    words: registries, private registries, registry credentials, configured registries, saved registry credentials, registries signed in, registries configured, registry logins
    show: [id, url, username, registryType, enabled]
  registry.get:
    route: GET /container-registries/{id}
    title: Get a container registry
    words: registry details, registry address, registry username
  registry.create:
    route: POST /container-registries
    title: Add a container registry
    words: add registry credentials, sign in registry, connect registry, add private registry, pull private registry, save registry login, pull from private registry, add Docker Hub account, add registry account, add registry token, store registry password, private registry login, add registry, give Arcane registry credentials, private registry credentials add, sign in Docker Hub, add Docker Hub credentials, use private registry, let Arcane pull registry, registry unauthorized username password
    arguments:
      registryType: { enum: [generic, ecr] }
    blanks: {
      username: "",
      token: "",
      description: null,
      insecure: null,
      enabled: null,
      registryType: "",
      repositoryNames: null,
      awsAccessKeyId: "",
      awsSecretAccessKey: "",
      awsRegion: "",
    }
    argumentSince: { repositoryNames: 2.7.0 }
  registry.update:
    route: PUT /container-registries/{id}
    title: Update a container registry
    words: change registry password, change registry credentials, change registry token, disable registry, rotate registry token, enable registry, change Docker Hub password, change Docker Hub token, registry new token, change registry address, change registry username, registry insecure allow, change registry, change registry token expired, registry account new secret change
    blanks: {
      url: null,
      username: null,
      token: null,
      description: null,
      insecure: null,
      enabled: null,
      registryType: null,
      repositoryNames: null,
      awsAccessKeyId: null,
      awsSecretAccessKey: null,
      awsRegion: null,
    }
    argumentSince: { repositoryNames: 2.7.0 }
  registry.delete:
    route: DELETE /container-registries/{id}
    title: Delete a container registry
    words: delete registry credentials, delete registry login, delete unused registry, forget registry, sign out registry, delete Docker Hub account
  registry.test:
    route: POST /container-registries/{id}/test
    title: Test a registry's credentials
    words: test registry, test registry login, test registry connection, test registry token, check registry credentials, saved registry credentials work, registry reachable, check registry login, test Docker Hub login, check registry, test access registry, test GitLab registry
  registry.pull_usage:
    route: GET /container-registries/pull-usage
    title: Get registry pull counts and rate limits
    words: rate limit, pull limit, count pulls, pull usage, Docker Hub limit, Docker Hub pulls, pulls remaining, Docker Hub quota, Docker Hub pulls remaining
    pick: registries
    paging: unpaged
  registry.repositories:
    route: GET /container-registries/{id}/repositories
    title: List the repositories in a registry
    words: registry catalog repositories, images in registry, pushed registry, registry content, what in registry, registry catalog
    paging: database
  registry.tags:
    route: GET /container-registries/{id}/tags
    title: List a repository's tags in a registry
    words: available tags, registry tags, image versions registry, tags repository, versions available image registry, remote tags, image tags available
    paging: database
  registry.delete_tag:
    route: DELETE /container-registries/{id}/tags
    title: Delete a tag from a registry
    words: delete registry image
    note: Every other tag of the same image goes with it.
  registry.replace_all:
    route: POST /container-registries/sync
    title: Replace the whole list of registries
    words: sync all registries agent
    kind: destructive
    note: Deletes every registry that is not in the call.

  role.list:
    route: GET /roles
    title: List roles
    words: roles, custom roles, available roles, access roles, roles defined, built-in roles, roles exist
    show: [id, name, builtIn, assignedUserCount, description]
  role.get:
    route: GET /roles/{id}
    title: Get a role
    words: role details, role permissions, role allow, admin role permissions, permissions one role
  role.permissions:
    route: GET /roles/available-permissions
    title: List the permissions that a role can have
    words: available permissions, all permissions, permissions, permission manifest, permission catalog
    show: [resources.key, resources.scope, resources.actions.permission]
  role.create:
    route: POST /roles
    title: Create a role
    words: create custom role, create role permissions, create read-only role, create role users, create role logs, create role only, create access role, custom read-only role, create role restart containers, create limited role
  role.update:
    route: PUT /roles/{id}
    title: Update a role
    words: change role permissions, add permission role, remove permission role, rename role, grant role permission, let role, role manage, allow role, change role, role more permissions, remove role access, role allowed also, admins allowed change, change operator role permissions, let role restart containers
  role.delete:
    route: DELETE /roles/{id}
    title: Delete a role
    words: delete custom role, delete unused role

  s3_destination.list:
    route: GET /backups/s3
    title: List S3 backup destinations
    words: S3, backup destinations, buckets
  s3_destination.options:
    route: GET /backups/s3/options
    title: List only the names and IDs of S3 destinations
    words: S3 options, S3 dropdown
  s3_destination.get:
    route: GET /backups/s3/{id}
    title: Get an S3 destination
    words: S3 details, S3 config
  s3_destination.in_use:
    route: GET /backups/s3/{id}/in-use
    title: Check whether an S3 destination is in use
    words: S3 use, destination use, backup depend S3, backups still use S3
  s3_destination.create:
    route: POST /backups/s3
    title: Add an S3 backup destination
    words: add S3, add backup destination, connect S3, set up S3 backups, configure S3 destination, send backups bucket, store backups S3, use S3 backups, set up offsite backups, add bucket credentials, change backups S3 add
  s3_destination.update:
    route: PUT /backups/s3/{id}
    title: Update an S3 destination
    words: change S3, change S3 credentials, rotate S3 key, change destination, change S3 key, change S3 bucket, change S3 endpoint, S3 new key, change S3 region, change S3 secret, change S3 access key
  s3_destination.delete:
    route: DELETE /backups/s3/{id}
    title: Delete an S3 destination
    words: delete S3, delete backup destination
  s3_destination.test:
    route: POST /backups/s3/{id}/test
    title: Test a saved S3 destination
    words: test S3, test S3 connection, test destination, test S3 credentials, Arcane reach S3, S3 works, check S3, Arcane write backup S3, S3 reachable
  s3_destination.test_settings:
    route: POST /backups/s3/test
    title: Test S3 settings without saving them
    words: test unsaved S3, test S3 config saving, test new S3
  s3_destination.replace_all:
    route: POST /backups/s3/sync
    title: Replace the whole list of S3 destinations
    words: sync all S3 destinations agent
    kind: destructive
    note: Deletes every destination that is not in the call.

  settings.get:
    route: GET E/settings
    title: Get an environment's settings
    words: settings, Arcane settings, Arcane config, timeout, setting value, projects folder setting, session timeout, setting enabled, automatic prune enabled, auto-heal, polling enabled, prune settings, auto-update settings, current settings, default settings value, where projects folder, auto-update enabled environment, auto-update switched on, maximum upload size, setting set, Arcane base URL, how long sessions, session length, scheduled prune enabled, scheduled prune turned on
    defaults: { limit: -1 }
    onArcane3: { pick: settings, paging: unpaged }
    show: [key, value]
  settings.public:
    route: GET E/settings/public
    title: Get the public settings
    words: public settings, login page settings
    credential: caller
    defaults: { limit: -1 }
    onArcane3: { pick: settings, paging: unpaged }
    show: [key, value]
  settings.update:
    route: PUT E/settings
    title: Change settings
    words: change Arcane config, change timeout, session timeout, enable SSO, disable SSO, set up SSO, enable automatic prune, change projects folder, change theme, change base URL, enable auto-update globally, enable polling, disable local login, enable automatic heal, change Arcane, enable setting, disable setting, enable scanner, change accent color, change default, change password policy, change upload limit, stop Arcane polling, disable polling, disable update check, keep users logged in, change session expiry, change shell, enable Gravatar, change Docker host socket, change scanner settings, change prune mode, change Arcane language, set up SSO login, change SSO settings, change automatic prune, enable automatic updates Arcane, sign out users timeout, change projects path, change session length, sign in SSO enable, restart unhealthy containers automatically, change maximum upload size, disable automatic image polling, change projects location, change Arcane URL, keep projects folder, sign out inactivity timeout, change sessions expiry, enable vulnerability scanning, disable vulnerability scanning, disable password login, enable auto-update all containers, change default shell, change Arcane settings, use SSO login, enable automatic restart unhealthy containers, turn on automatic restarting unhealthy, change Arcane public address, disable password login SSO, change session timeout minutes, change projects default folder, keep projects /srv, users timeout, prune unused images automatically, change Arcane check updates less
    kind: destructive
    note: Settings can lock people out and schedule prunes or updates. An empty value is not sent. Arcane 3 moved some to settings.update_app and settings.update_authentication.
  settings.get_app:
    route: GET /settings
    title: Get the settings that hold for all environments
    words: global settings
    pick: settings
    paging: unpaged
    defaults: { limit: -1 }
    show: [key, value]
  settings.update_app:
    route: PATCH /settings
    title: Change the settings that hold for all environments
    words: change global settings
    kind: destructive
    body: &settingsBody { kind: json, value: $settings }
    arguments: &settingsArguments
      settings:
        type: object
        additionalProperties: { type: string }
        description: Keys and their new values.
    required: [settings]
    check: settings.get_app
  settings.get_authentication:
    route: GET /settings/authentication
    title: Get the sign-in settings
    words: authentication settings
    pick: settings
    paging: unpaged
    defaults: { limit: -1 }
    show: [key, value]
  settings.update_authentication:
    route: PATCH /settings/authentication
    title: Change the sign-in settings
    words: change authentication settings
    kind: destructive
    note: These settings can lock people out.
    body: *settingsBody
    arguments: *settingsArguments
    required: [settings]
    check: settings.get_authentication
  settings.categories:
    route: GET /settings/categories
    title: List the settings pages
    words: settings categories
    show: [id, title, description]
  settings.search:
    route: POST /settings/search
    title: Find a setting by keyword
    words: search settings, where setting, which setting controls, where option, search option timeout, search setting timeout, where change setting, setting name, where option timeout
    kind: read
    show: *foundSettings

  swarm.status:
    route: GET E/swarm/status
    title: Check whether Swarm mode is on
    words: Swarm enabled, Swarm active, Swarm status, environment in Swarm
    note: Arcane can say false of a swarm that was made outside it; swarm.info asks Docker.
    next: [swarm.info]
  swarm.info:
    route: GET E/swarm/info
    title: Inspect the swarm
    words: Swarm details, Swarm config, Swarm ID, Swarm raft settings, Swarm spec
  swarm.init:
    route: POST E/swarm/init
    title: Create a swarm
    words: init Swarm, enable Swarm, start new Swarm, create cluster manager, convert environment Swarm, set up Swarm, environment first manager, create Swarm environment, convert environment manager new Swarm, start Swarm, environment manager new Swarm, convert environment Swarm manager, change environment Swarm manager new
    kind: destructive
    when: [{ argument: forceNewCluster, is: [true] }]
    arguments:
      autoLockManagers: Counts only with spec.EncryptionConfig.AutoLockManagers.
    check: swarm.info
    defaults: { spec: {} }
  swarm.update:
    route: PUT E/swarm/spec
    title: Update the swarm's settings
    words: change Swarm, enable autolock, change Swarm raft, change task history limit, change Swarm certificate expiry, change Swarm config settings
    kind: destructive
    note: "Replaces the whole spec, so start from swarm.info: what is left out is reset, autolock too."
    check: swarm.info
  swarm.join:
    route: POST E/swarm/join
    title: Join a swarm
    words: join Swarm worker, join Swarm token, join Swarm manager, join environment existing Swarm, join Swarm address token, add environment existing Swarm, join Swarm worker environment
  swarm.join_candidates:
    route: GET E/swarm/join-candidates
    title: List the environments that can join the swarm
    words: Swarm candidates, environments available join, environments added Swarm, environments could join Swarm
  swarm.join_environments:
    route: POST E/swarm/join-environments
    title: Add environments to the swarm
    words: join several environments, add environment Swarm, add Swarm node, add environment Swarm worker, add raspberry Swarm
  swarm.leave:
    route: POST E/swarm/leave
    title: Leave the swarm
    words: leave, disable Swarm, remove environment Swarm, dissolve Swarm, node leave Swarm, environment leave Swarm, take environment out Swarm, pull environment out Swarm
    kind: destructive
  swarm.join_tokens:
    route: GET E/swarm/join-tokens
    title: Get the swarm's join tokens
    words: join token, worker token, manager token, Swarm token, join command, token add node, token join Swarm, join another node Swarm, add worker token, token join worker, command add worker
    reveals: [worker, manager]
  swarm.rotate_join_tokens:
    route: POST E/swarm/join-tokens/rotate
    title: Rotate the swarm's join tokens
    words: rotate Swarm token, rotate join token, rotate worker token, rotate manager token, revoke join token, new join tokens, join token leaked, change join token, invalidate worker join token
    kind: destructive
    note: With neither argument, rotates both.
    check: swarm.info
  swarm.unlock:
    route: POST E/swarm/unlock
    title: Unlock a locked swarm
    words: unlock manager, unlock Swarm, Swarm encrypted key, Swarm locked, manager locked
  swarm.unlock_key:
    route: GET E/swarm/unlock-key
    title: Get the swarm's unlock key
    words: autolock key, unlock key, key to unlock Swarm
    reveals: [unlockKey]

  swarm_config.list:
    route: GET E/swarm/configs
    title: List Swarm configs
    words: configs, Docker configs, Swarm config objects, all Swarm configs
    show: [id, spec.Name, createdAt, updatedAt]
    hide: [spec.Data]
  swarm_config.get:
    route: GET E/swarm/configs/{configId}
    title: Get a Swarm config
    words: Swarm config content, Swarm config, config content
    hide: [spec.Data]
  swarm_config.create:
    route: POST E/swarm/configs
    title: Create a Swarm config
    words: create config, upload Swarm config file, file available Swarm services, create file Swarm services, add config file Swarm
    secretArguments: [spec.Data]
    hide: [spec.Data]
    arguments:
      spec: "Docker's spec: Name, Labels (even if empty) and Data in base64."
  swarm_config.update:
    route: PUT E/swarm/configs/{configId}
    title: Update a Swarm config
    words: change Swarm config
    hide: [spec.Data]
    note: Arcane 2.0 always refuses. Create a new config and point the services at it.
  swarm_config.delete:
    route: DELETE E/swarm/configs/{configId}
    title: Delete a Swarm config
    words: delete config

  swarm_node.list:
    route: GET E/swarm/nodes
    title: List Swarm nodes
    words: nodes, Swarm members, Swarm managers, Swarm workers, Swarm environments, nodes status, Swarm leader, Swarm machines, nodes ready, nodes down, count nodes, who leader, Swarm health nodes
    defaults: { sort: hostname }
    show: [id, hostname, role, status, availability, managerStatus, engineVersion]
  swarm_node.get:
    route: GET E/swarm/nodes/{nodeId}
    title: Inspect a Swarm node
    words: node details, node status, node labels, node resources, node availability, node role
  swarm_node.tasks:
    route: GET E/swarm/nodes/{nodeId}/tasks
    title: List the tasks on a Swarm node
    words: node tasks, running node, node containers, scheduled node, tasks node
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_node.identity:
    route: GET /swarm/node-identity
    title: Get this host's Swarm node identity
    words: node ID, node identity, local node, Swarm node ID
  swarm_node.update:
    route: PATCH E/swarm/nodes/{nodeId}
    title: Drain, activate, label or rename a Swarm node
    words: drain, drain node, label node, add node label, change node availability, activate node, pause node, change node, stop scheduling node, move node tasks, node maintenance, undrain node, node back drain, stop tasks node, empty node, move containers off node, node accept tasks again, restore node drain, tag node, let node take work again
    kind: destructive
    when: [{ argument: availability, is: [drain] }, { argument: role, is: [worker] }]
    arguments:
      availability: { enum: [active, pause, drain] }
      role: { enum: [manager, worker] }
      labels: Replaces all of its labels.
  swarm_node.promote:
    route: POST E/swarm/nodes/{nodeId}/promote
    title: Promote a node to manager
    words: promote node, make node manager, promote worker, change node manager, add manager, worker to manager
  swarm_node.demote:
    route: POST E/swarm/nodes/{nodeId}/demote
    title: Demote a manager to worker
    words: demote node, make node worker, demote manager, node no longer manager, change manager worker, node manager step down, change node worker, manager to worker
    kind: destructive
  swarm_node.delete:
    route: DELETE E/swarm/nodes/{nodeId}
    title: Remove a node from the swarm
    words: delete node, evict node, kick node, delete dead node, delete node Swarm, delete worker
  swarm_node.agent_deployment_create:
    route: POST E/swarm/nodes/{nodeId}/agent/deployment
    title: Get the commands that install a node's agent
    words: node agent command, install node agent, deploy node agent
    kind: destructive
    when: [{ argument: rotate, is: [true] }]
    reveals: ["*"]
  swarm_node.agent_deployment_delete:
    route: DELETE E/swarm/nodes/{nodeId}/agent/deployment
    title: Delete a node's agent registration
    words: delete node agent
  swarm_node.agent_binding_set:
    route: PUT E/swarm/nodes/{nodeId}/agent/binding
    title: Link a node to an environment
    words: bind node agent, attach node environment
    kind: destructive
    when: [{ argument: rebind, is: [true] }, { argument: replaceDeployment, is: [true] }]
    rename: { environmentId: agentEnvironmentId }
  swarm_node.agent_binding_delete:
    route: DELETE E/swarm/nodes/{nodeId}/agent/binding
    title: Unlink a node from its environment
    words: unbind node agent, delete node binding
  swarm_node.agent_reconcile:
    route: POST E/swarm/nodes/agents/reconcile
    title: Match nodes to their agents
    words: reconcile node agents, reconcile bindings

  swarm_secret.list:
    route: GET E/swarm/secrets
    title: List Swarm secrets
    words: secrets
    show: [id, spec.Name, createdAt, updatedAt]
    hide: [spec.Data]
  swarm_secret.get:
    route: GET E/swarm/secrets/{secretId}
    title: Get a Swarm secret's details
    words: secret details
    hide: [spec.Data]
  swarm_secret.create:
    route: POST E/swarm/secrets
    title: Create a Swarm secret
    words: create secret, store password secret, store key secret, create secret certificate, create secret file, store password Swarm, store password Swarm services, create Swarm password, put key secret, store token Swarm, store certificate Swarm
    secretArguments: [spec.Data]
    arguments:
      spec: "Docker's spec: Name, Labels (even if empty) and Data in base64."
    hide: [spec.Data]
  swarm_secret.update:
    route: PUT E/swarm/secrets/{secretId}
    title: Update a Swarm secret
    words: change secret, rotate secret
    secretArguments: [spec.Data]
    hide: [spec.Data]
    note: Arcane 2.0 always refuses. Create a new secret and point the services at it.
  swarm_secret.delete:
    route: DELETE E/swarm/secrets/{secretId}
    title: Delete a Swarm secret
    words: delete secret

  swarm_service.list:
    route: GET E/swarm/services
    title: List Swarm services
    words: services, Swarm running, services replicas, deployed Swarm
    defaults: { sort: name }
    show: [name, image, mode, runningReplicas, replicas, stackName]
    next: [swarm_service.tasks, swarm_service.logs]
  swarm_service.get:
    route: GET E/swarm/services/{serviceId}
    title: Inspect a Swarm service
    words: service spec, service details, service config, service status, service constraints, service image, service update config, service ports, service variables
  swarm_service.tasks:
    route: GET E/swarm/services/{serviceId}/tasks
    title: List a Swarm service's tasks
    words: service tasks, service replicas, where replicas running, nodes running service, failed replicas, why replicas pending, why service stuck replicas, service placement, service replicas status, where service running, why service replicas failing, nodes replicas, nodes nginx replicas
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_service.logs:
    route: SOCKET E/ws/swarm/services/{serviceId}/logs
    title: Read or search a Swarm service's logs
    words: service logs, replicas logs
    uses: [swarm_service.get]
    reply: log_socket
  swarm_service.create:
    route: POST E/swarm/services
    title: Create a Swarm service
    words: create service, run replicated service, deploy Swarm service, create service replicas, run nginx every node, run global service, run nginx Swarm, run image Swarm replicas
    note: &swarmWorksLater Swarm starts and stops the tasks afterwards, and they can still fail.
  swarm_service.update:
    route: PUT E/swarm/services/{serviceId}
    title: Replace a Swarm service's spec
    words: update service, change service image, change service, rolling update, change service variable, restart Swarm service, change Swarm service image, Swarm service run new image, change service port, change service constraints, change service limits, force update service
    note: *swarmWorksLater
    check: swarm_service.tasks
    kind: destructive
    arguments:
      spec: The whole spec from swarm_service.get, with Labels and TaskTemplate.ForceUpdate even if empty.
  swarm_service.scale:
    route: POST E/swarm/services/{serviceId}/scale
    title: Scale a Swarm service
    words: scale, set replicas, add replicas, run replicas, service replicas scale, service more replicas, change service replicas, service up to replicas, scale service zero, service copies, increase replicas, more replicas, change replica count, change replicas, reduce replicas, fewer replicas, service down to replicas, change service copies, scale replicas, stop service zero replicas, more workers queue, service zero replicas, take service down replicas, need more replicas
    note: *swarmWorksLater
    kind: destructive
    when: [{ argument: replicas, is: [0] }]
    check: swarm_service.tasks
  swarm_service.rollback:
    route: POST E/swarm/services/{serviceId}/rollback
    title: Roll a Swarm service back
    words: rollback, rollback service, service previous version, rollback update, rollback deploy, rollback service deploy, rollback last update, restore service previous version
    kind: destructive
    note: Swaps the current and the previous spec, so a second rollback brings the bad version back.
    uses: [swarm_service.get, swarm_service.list, swarm_service.tasks]
    check: swarm_service.tasks
  swarm_service.delete:
    route: DELETE E/swarm/services/{serviceId}
    title: Delete a Swarm service
    words: delete service

  swarm_stack.list:
    route: GET E/swarm/stacks
    title: List Swarm stacks
    words: Swarm stacks, stacks deployed Swarm, stacks running Swarm
    defaults: { sort: name }
    show: [name, services, updatedAt]
  swarm_stack.get:
    route: GET E/swarm/stacks/{name}
    title: Get a Swarm stack
    words: Swarm stack details
  swarm_stack.services:
    route: GET E/swarm/stacks/{name}/services
    title: List a Swarm stack's services
    words: Swarm stack services, stack services
    defaults: { sort: name }
    show: [name, image, mode, runningReplicas, replicas, stackName]
    next: [swarm_service.tasks, swarm_service.logs]
  swarm_stack.tasks:
    route: GET E/swarm/stacks/{name}/tasks
    title: List a Swarm stack's tasks
    words: stack tasks, Swarm stack replicas, nodes Swarm stack, where Swarm stack running, nodes running Swarm stack
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_stack.source:
    route: GET E/swarm/stacks/{name}/source
    title: Read a Swarm stack's Compose file and .env
    words: stack source, Swarm stack YAML, Swarm stack Compose, Swarm stack file, file Swarm stack deployed
    base64: [files.content]
  swarm_stack.render:
    route: POST E/swarm/stacks/config/render
    title: Validate and render a stack's Compose file
    words: validate Compose, validate stack, render stack, preview stack config, interpolated stack, Swarm stack file valid, preview Swarm stack file, preview stack deploy, check stack file Swarm
    kind: read
  swarm_stack.deploy:
    route: POST E/swarm/stacks
    title: Deploy a Swarm stack
    words: deploy Compose Swarm, create Swarm stack, deploy Swarm
    note: *swarmWorksLater
    check: swarm_stack.tasks
    kind: destructive
    when: [{ argument: prune, is: [true] }, { argument: dropVariables, is: [true] }]
    uses: [swarm_stack.source]
    untimed: true
    arguments:
      prune: Removes the services that the new text leaves out.
      files: &stackFiles Other files that it uses, with their content in base64.
      dropVariables: {}
  swarm_stack.update:
    route: PUT E/swarm/stacks/{name}/source
    title: Replace a Swarm stack's source
    words: change Swarm stack, change stack source, change Swarm stack Compose, save stack source, redeploy Swarm stack, change Swarm stack file
    kind: destructive
    note: From Arcane 2.8 it deploys too, and removes the services left out. Before, it only saves, and swarm_stack.deploy applies it.
    uses: [swarm_stack.source]
    untimed: true
    arguments: { files: *stackFiles, dropVariables: {} }
    base64: [files.content]
    check: swarm_stack.services
  swarm_stack.up:
    route: POST A/swarm/stacks/{name}/up
    title: Deploy a Swarm stack from its saved source
    words: start Swarm stack
    untimed: true
    kind: destructive
    note: Deploying a saved source can remove the services that it leaves out.
  swarm_stack.down:
    route: POST A/swarm/stacks/{name}/down
    title: Bring a Swarm stack down
    words: stop Swarm stack
    kind: destructive
    untimed: true
  swarm_stack.delete:
    route: DELETE E/swarm/stacks/{name}
    title: Delete a Swarm stack
    words: destroy Swarm stack

  swarm_task.list:
    route: GET E/swarm/tasks
    title: List all Swarm tasks
    words: tasks, Swarm tasks, failed tasks
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]

  system.info:
    route: GET E/system/docker/info
    title: Get the Docker host's information
    words: Docker version, engine version, engine details, Docker details, hardware, system details, count CPU, Docker root folder, environment hardware, environment kernel, Docker info, storage driver, environment OS, environment specs, Docker release installed, environment Docker version, total memory, Docker API version, environment OS running
    show: [
      Name,
      ServerVersion,
      OperatingSystem,
      KernelVersion,
      Architecture,
      NCPU,
      MemTotal,
      Containers,
      ContainersRunning,
      ContainersStopped,
      Images,
      Driver,
      LoggingDriver,
      DockerRootDir,
      Swarm.LocalNodeState,
      Warnings,
    ]
  system.health:
    route: HEAD E/system/health
    title: Check that Docker answers
    words: engine health, Docker health, ping Docker, engine running, Docker running, engine test, system health
    note: Before Arcane 2.10 it can fail on a healthy host; system.info is a surer check.
  system.stats:
    route: SOCKET E/ws/system/stats
    title: Get the host's CPU, memory and disk use
    words: environment stats, environment CPU, environment memory, disk, disk usage, environment disk, environment load, system stats, GPU, system usage, disk remaining, environment CPU memory, environment temperature, environment busy, environment hog, live system stats, free disk space, disk space environment, environment memory status, environment disk status, environment resources, environment overloaded, disk full, memory remaining, environment free memory, environment disk remaining, raspberry memory, raspberry load, environment performance, how hard environment working
    reply: system_stats
  system.disk_usage:
    route: GET A/system/df
    title: Get the disk space that a prune would free
    words: Docker disk usage, df, Docker disk consumption, Docker disk size, Docker hog disk, disk breakdown, build cache size, disk images volumes containers, images volumes build cache disk, what filling disk
  system.prune_preview:
    title: Preview what a prune would remove
    words: preview prune, preview delete, preview disk, preview, junk, wasted disk, unused disk, what delete, preview unused, how much junk, disk hog junk, preview prune space, junk candidates, prune candidates, prune dry run, prune would free, how much reclaim prune
    kind: read
    needs: [container.list, image.list, volume.list, network.list]
    uses: [volume.sizes, system.info, swarm_service.list]
    note: With no modes, previews a full clean-up.
    argumentsOf: system.prune
    next: [system.prune]
  system.prune:
    route: POST E/system/prune
    title: Prune containers, images, volumes, networks and build cache
    words: prune, prune disk, prune junk, prune everything unused, prune build cache, delete stopped containers, prune containers, prune environment, delete unused containers, prune system, prune everything, delete everything unused, make room, delete build cache, delete all stopped containers, delete exited containers, prune disk space, prune Docker system, delete unused resources, prune disk full, delete junk, prune all, prune unused, delete leftovers, prune Docker
    lock: environment
    preview: system.prune_preview
    uses: [container.list, image.list, volume.list, network.list, volume.sizes, activity.get]
    reply: activity
    note: A part that is left out is not pruned.
    arguments:
      containers:
        properties: {
          mode: { enum: [none, stopped, olderThan] },
          until: &until "For olderThan: a duration such as 168h (not 7d), or a timestamp.",
        }
      images:
        properties: { mode: { enum: [none, dangling, all, olderThan] }, until: *until }
      volumes:
        properties: { mode: { enum: [none, anonymous, all] } }
      networks:
        properties: { mode: { enum: [none, unused, olderThan] }, until: *until }
      buildCache:
        properties: { mode: { enum: [none, unused, all, olderThan] }, until: *until }
    check: system.prune_preview
    next: []
  system.convert_run_command:
    route: POST E/system/convert
    title: Convert a docker run command to Compose
    words: convert docker run, docker run Compose, convert command Compose, docker run Compose file, docker run to YAML, docker run as project, change docker run Compose, make docker run Compose file
    kind: read
    next: [project.create]
  system.check_upgrade:
    route: GET E/system/upgrade/check
    title: Check whether Arcane can upgrade itself
    words: Arcane outdated, Arcane upgrade available, check Arcane update, check upgrade, newer Arcane release, Arcane latest version, Arcane new version available, Arcane version outdated
  system.upgrade:
    route: POST E/system/upgrade
    title: Upgrade Arcane on one environment
    words: upgrade Arcane, upgrade Arcane latest version, upgrade agent, self-update, install latest Arcane, Arcane new version upgrade, update Arcane environment, update agent environment, install Arcane new release, update Arcane, update Arcane itself, upgrade manager
    kind: destructive
    check: environment.version
  system.upgrade_progress:
    route: GET A/system/upgrade/progress
    title: Listen to the progress of an upgrade
    words: watch upgrade
    reply: feed
    defaults: { followSeconds: 5 }
  system.upgrade_all:
    route: POST E/system/upgrade/all
    title: Upgrade Arcane on every environment
    words: upgrade fleet, upgrade Arcane fleet, upgrade agents, fleet latest Arcane, update fleet latest Arcane version, update agents fleet, update all agents Arcane, update agents fleet latest Arcane, deploy new Arcane version fleet, update Arcane fleet
    kind: destructive
    check: system.upgrade_all_status
    arguments:
      environmentIds: Only these; all of them if absent.
  system.upgrade_all_status:
    route: GET E/system/upgrade/all/status
    title: Get the progress of an upgrade of every environment
    words: fleet upgrade status, upgrade status, fleet upgrade finished

  system_backup.list:
    route: GET /backups
    title: List backups of Arcane itself
    words: Arcane backups, system backups, Arcane database backups, when Arcane last backup, last Arcane backup, when Arcane saved copy
    paging: database
  system_backup.history:
    route: GET /backups/history
    title: List all backups, of Arcane and of volumes
    words: backup history, all backups, failed backups
    paging: database
  system_backup.environment_history:
    route: GET A/backups/history
    title: List one environment's backups
    words: environment backup history
    paging: database
  system_backup.create:
    route: POST /backups
    title: Back up Arcane itself
    words: back up Arcane database, create Arcane backup, create system backup, back up Arcane settings, back up system, Arcane backup now, save Arcane state, save Arcane config, back up Arcane config, snapshot Arcane, Arcane backup create now, export Arcane settings
    omit: [id]
    untimed: true
  system_backup.delete:
    route: DELETE /backups/{id}
    title: Delete a backup of Arcane
    words: delete Arcane backup, delete system backup
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.files:
    route: POST /backups/{id}/files/browse
    title: List the files in a backup of Arcane
    words: system backup files, Arcane backup content
    kind: read
    paging: database
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.restore:
    route: POST /backups/{id}/restore
    title: Restore Arcane from a backup
    words: restore Arcane, restore system backup, restore Arcane database, disaster recovery, rollback Arcane, restore Arcane settings, restore Arcane data backup, restore Arcane database backup
    reply: started
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.restore_files:
    route: POST /backups/{id}/restore-files
    title: Restore chosen files from a backup of Arcane
    words: restore project files Arcane backup, restore file system backup
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.copy_to_s3:
    route: POST /backups/{id}/upload
    title: Copy a backup of Arcane to S3
    words: upload system backup S3, upload Arcane backup S3
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.discover:
    route: POST /backups/discover
    title: Find backups of Arcane in S3
    words: discover system backups, Arcane backups S3
  system_backup.get_policies:
    route: GET /backups/policies
    title: Get the schedules of Arcane's own backups
    words: system backup schedule, Arcane backup schedule
  system_backup.set_policies:
    route: PUT /backups/policies
    title: Replace the schedules of Arcane's own backups
    words: schedule Arcane backup, change system backup schedule, back up Arcane nightly, automatic Arcane backups, change Arcane backup retention, back up Arcane database nightly
    kind: destructive
    check: system_backup.get_policies
  system_backup.generate_recovery_key:
    route: POST /backups/recovery-key/generate
    title: Generate a backup recovery key
    words: create recovery key, create backup encryption key
    reveals: [recoveryKey]
  system_backup.set_recovery_key:
    route: PUT /backups/recovery-key
    title: Replace the backup recovery key
    words: set recovery key, import recovery key, save recovery key, set backup encryption key
    kind: destructive
  system_backup.get_volume_policies:
    route: GET /backups/volumes/config
    title: Get the backup schedules that cover many volumes
    words: all volumes backup schedule, central volume backup policies
  system_backup.set_volume_policies:
    route: PUT /backups/volumes/config
    title: Replace the backup schedules that cover many volumes
    words: schedule backups all volumes, back up all volumes nightly
    kind: destructive
    check: system_backup.get_volume_policies
  system_backup.volume_options:
    route: GET /backups/volumes/options
    title: List the volumes that a schedule can cover
    words: volumes eligible backup, backup volume options
  system_backup.run_volumes:
    route: POST /backups/volumes/run
    title: Back up many volumes now
    words: back up all volumes, run volume backups now
    untimed: true

  template.list:
    route: GET /templates
    title: List Compose templates
    words: templates, available templates, search templates, template gallery, template for nginx, search template nginx, ready templates, template catalog, template exists, app catalog, templates catalog
    show: [id, name, description, isRemote]
    next: [template.content]
  template.get:
    route: GET /templates/{id}
    title: Get a template
    words: template details
  template.content:
    route: GET /templates/{id}/content
    title: Read a template's Compose file and variables
    words: template content, template Compose, template YAML, template env, preview template
    show: [template.name, content, envContent, services]
  template.create:
    route: POST /templates
    title: Create a template
    words: save template, save Compose template, save project template, convert Compose template, create Compose template, convert project template, create reusable Compose, add custom template
    defaults: { description: "", envContent: "" }
  template.update:
    route: PUT /templates/{id}
    title: Update a template
    words: change template, rename template, change template Compose, change template image version
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    uses: [template.content]
    arguments: { dropVariables: {} }
    optional: [envContent]
  template.delete:
    route: DELETE /templates/{id}
    title: Delete a template
    words: delete custom template, delete old template, delete unused template
  template.import:
    route: POST /templates/{id}/download
    title: Copy a remote template into Arcane
    words: download template, import template, save remote template locally, download template registry, install template registry, save template registry, add template from registry, keep my copy community template, copy community template, copy template, fetch template community registry
  template.get_default:
    route: GET /templates/default
    title: Get the default Compose and .env text
    words: default template, default Compose, default env, new project template start, template new projects, default skeleton project
  template.set_default:
    route: POST /templates/default
    title: Set the default Compose and .env text
    words: change default template, change default Compose, change default env, save default template, change template new projects start, change Compose new projects start
    check: template.get_default
  template.get_variables:
    route: GET E/templates/variables
    title: Get the global .env variables (older Arcane)
    words: template variables
  template.set_variables:
    route: PUT E/templates/variables
    title: Replace the global .env variables (older Arcane)
    words: change template variables
    kind: destructive
    check: template.get_variables

  template_registry.list:
    route: GET /templates/registries
    title: List template registries
    words: template sources, template repositories
  template_registry.fetch:
    route: GET /templates/fetch
    title: Fetch a template registry's index from a URL
    words: fetch template URL, preview template registry, template index JSON, fetch remote template registry
    fetchesUrl: true
  template_registry.create:
    route: POST /templates/registries
    title: Add a template registry
    words: add template source, add template repository, add community templates URL, add template catalog, subscribe template feed, add templates source
    defaults: { description: "", enabled: true }
    note: With no description, Arcane fetches the URL for one, from public hosts only.
  template_registry.update:
    route: PUT /templates/registries/{id}
    title: Update a template registry
    words: change template source, disable template registry, change template registry URL
  template_registry.delete:
    route: DELETE /templates/registries/{id}
    title: Delete a template registry
    words: delete template source, delete template repository, delete templates catalog, delete third-party templates source

  updater.status:
    route: GET E/updater/status
    title: Get the auto-updater's status
    words: updater, updater running, updating now, update status, updater busy, updater in progress, updater doing
  updater.history:
    route: GET E/updater/history
    title: List past automatic updates
    words: updater history, update history, recently updated, updater log, updater results, containers updated automatically, updater last run, what updated overnight
    fixed: { limit: 1000 }
    show: [startTime, resourceType, resourceName, status, updateApplied, error]
  updater.check_project:
    route: POST E/updater/projects/{projectId}/check
    title: Check a project's images for updates
    words: check project updates
    check: project.updates
  updater.run:
    route: POST E/updater/run
    title: Apply all pending image updates
    words: run updater, update everything, update all containers, apply updates, install pending updates, update outdated containers, update all images, upgrade all containers, update outdated, update all outdated, update all projects, pull apply all updates, install all updates, run updates now, update all, apply available updates, update everything outdated
    kind: destructive
    when: [{ argument: dryRun, is: [false, null] }]
    confirmNote:
      text: Containers that opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting) and have a pending update are recreated too, with or without resourceIds; pass automatic=true to leave them alone.
      when: [{ argument: dryRun, is: [false, null] }, { argument: automatic, is: [false, null] }]
    untimed: true
    arguments:
      dryRun: Only reports what would be updated.
      automatic: Leaves alone the containers that opted out of updates.
    argumentSince: { resourceIds: 2.4.0, type: 2.4.0, automatic: 2.17.1 }
    check: updater.history
  updater.container_update:
    route: POST E/containers/{containerId}/update
    title: Update a container to its newest image
    words: update container, upgrade container, update container latest version, update one container, update nginx, update container latest image, upgrade nginx, upgrade one, update container image, container latest image update, change container latest version, update container new release, install update container, put container newer image
    kind: destructive
    note: Deletes the old image if nothing else uses it, so there may be no way back.
    confirmNote:
      text: The container is updated even if it opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting).
    untimed: true
    check: container.list
    omit: [async]
    arguments:
      containerId: The ID from container.list; a name is not found.

  upload.get:
    route: GET E/uploads/{kind}/{uploadId}
    title: Get an unfinished upload
    words: upload status, upload session, upload chunks
    arguments:
      kind: { enum: [image, volume-backup, build-workspace] }
  upload.delete:
    route: DELETE E/uploads/{kind}/{uploadId}
    title: Discard an unfinished upload
    words: cancel upload, delete upload session
    arguments:
      kind: { enum: [image, volume-backup, build-workspace] }

  user.list:
    route: GET /users
    title: List users
    words: users, accounts, who access, who admin, who sign in Arcane, all users, admins, count users, search users, users Arcane, who account, who login, people access, user exists
    show: [id, username, displayName, email, isGlobalAdmin]
  user.get:
    route: GET /users/{userId}
    title: Get a user
    words: user details, user email, user last login, search user profile, user profile
    show: [id, username, displayName, email, isGlobalAdmin, roleAssignments, requiresPasswordChange]
  user.create:
    route: POST /users
    title: Create a user
    words: create account, add user login, create login, add admin user, user own login, user needs account, give user account, give user login, add user email password, add admin, add new admin, create user login, create user access, create user Arcane, new user account, user sign in create, let user sign in, create read-only user, invite user email, create user someone
    onArcane3: { omit: [fontSize, preferences] }
  user.update:
    route: PUT /users/{userId}
    title: Update a user or reset their password
    words: reset password, change user password, change user email, disable user, rename user, change user, forgot password, user new password, enable user, deactivate account, disable account, reset user password, change account email, unlock user, user forgot password, give user new password, rename account, rename user account, change user name, user locked out password, create user new password, suspend user, change user display name
    onArcane3: { omit: [fontSize, preferences] }
  user.delete:
    route: DELETE /users/{userId}
    title: Delete a user
    words: delete account, delete login, delete user access, user left delete, delete user account, delete user login, close user account, delete old user
  user.avatar:
    route: GET /users/{userId}/avatar
    title: Download a user's avatar
    words: user avatar
  user.get_roles:
    route: GET /users/{userId}/role-assignments
    title: List a user's roles
    words: user roles, user permissions, role assignments, user access, user admin, what user allowed, roles assigned user, someone admin, someone permissions, someone role
    uses: [user.get]
  user.set_roles:
    route: PUT /users/{userId}/role-assignments
    title: Replace a user's roles
    words: assign role, make admin, change user role, grant access, revoke admin, remove user role, assign user permissions, add user role, promote user admin, change user access, grant admin access, delete admin permissions, change user permissions, make user admin, revoke user admin, user permissions read-only, limit user permissions, demote user, give user role, remove admin role, assign user environment access, change user admin, let user manage environment, change user read-only, user admin change, give user permissions, give user admin, change user permissions environment, remove admin user, assign role user environment, limit user environment, user only look change, change user permission view, make someone admin, user should only view, user needs admin permissions, user only look, let user only look things
    kind: destructive
    note: Replaces every role that was assigned by hand.
    check: user.get_roles
    uses: [user.get]

  variable.list:
    route: GET /variables
    title: List global variables
    words: global variables, global env, variables shared projects, variables, shared variables values, global secrets, values all projects, variables every project
    show: [id, key, value, isSecret, allEnvironments]
  variable.create:
    route: POST /variables
    title: Create a global variable
    words: add global variable, add global secret, share variable, variable all projects, variable available everywhere, add variable all projects, define variable once all projects, create variable all projects use, variable every project add, create shared variable, create variable fleet
    offMatters: [injectIntoContainers]
    secretArguments: [value]
  variable.update:
    route: PUT /variables/{id}
    title: Update a global variable
    words: change global variable, change global variable value, rotate global variable, change shared variable, change variable all projects share, change variable value all projects share, change global secret, change variable fleet, change shared password, change global value
    offMatters: [injectIntoContainers]
    secretArguments: [value]
  variable.delete:
    route: DELETE /variables/{id}
    title: Delete a global variable
    words: unset global variable, delete shared variable, delete unused global variable
  variable.sync:
    route: POST /variables/sync
    title: Push global variables to the environments
    words: push variables fleet, push variables agents, sync global variables
  variable.sync_status:
    route: GET /variables/sync-status
    title: Get the sync status of global variables
    words: variables synced, variable sync status, variables reach fleet

  volume.list:
    route: GET E/volumes
    title: List volumes
    words: volumes, unused volumes, all volumes, search volumes, volume names, volumes environment, volume exists, volumes safe to remove, storage volumes
    defaults: { sort: name }
    show: [name, driver, inUse, createdAt]
    next: [volume.sizes, volume.usage, volume_file.list]
    arguments:
      inUse: { type: boolean }
  volume.get:
    route: GET E/volumes/{volumeName}
    title: Inspect a volume
    words: volume mountpoint, volume driver, volume labels, volume path, where volume stored, when volume created, where volume disk, volume location, where volume environment, volume options, volume config, volume driver use
  volume.counts:
    route: GET E/volumes/counts
    title: Count volumes by use
    words: count volumes, count unused volumes, volume stats
  volume.sizes:
    route: GET E/volumes/sizes
    title: Get the size of each volume
    words: volume size, volume disk usage, volumes hog disk, volumes disk, biggest volumes
  volume.usage:
    route: GET E/volumes/{volumeName}/usage
    title: List the containers that use a volume
    words: volume use, who use volume, containers attached volume, volume usage, volume in use, what uses volume, delete volume affect containers, container volume belongs, volume owner, volume members, container use volume, volume mounted where, volume still used, volume attached, which container use volume, remove volume break, volume safe to delete
  volume.create:
    route: POST E/volumes
    title: Create a volume
    words: create NFS volume, create volume driver, create volume nginx, create volume data, create empty volume, create volume name, create place nginx files, create persistent storage nginx data
    onArcane3: { rename: { options: driverOpts } }
    note: If the name is taken, that volume stays as it is, and the call succeeds.
  volume.rename:
    route: POST E/volumes/{volumeName}/rename
    title: Rename a volume
    words: change volume name, volume wrong name, change volume
    kind: destructive
    note: Copies the data to a new volume and deletes the old one.
    lock: volume
    untimed: true
    check: volume.list
  volume.delete:
    route: DELETE E/volumes/{volumeName}
    title: Delete a volume
    words: delete volume permanently, force delete volume, destroy volume, delete old volume, delete one unused volume, delete volume data
    lock: volume
  volume.prune:
    route: POST E/volumes/prune
    title: Prune unused volumes
    words: delete unused volumes, prune anonymous volumes, delete all unused volumes, delete unused volumes containers
    lock: environment
    preview: system.prune_preview
    untimed: true

  volume_backup.list:
    route: GET E/volumes/{volumeName}/backups
    title: List a volume's backups
    words: backups, when volume backed up, last backup, volume backup history, available backups, backup history volume, volume snapshots, backups nginx, last volume backup, volume backups exist, restore points, backups restore available
    defaults: { sort: createdAt, order: desc }
    show: [id, createdAt, size, status]
    next: [volume_backup.files, volume_backup.restore]
  volume_backup.create:
    route: POST E/volumes/{volumeName}/backups
    title: Back up a volume
    words: back up, create backup, create volume backup, back up volume now, copy volume, back up data, back up database, archive volume, save volume content, back up volume content, dump volume backup, dump volume content backup, create volume copy, back up nginx data, snapshot volume, save volume, back up nginx
    lock: volume
    needs: [volume.get]
    uses: [volume_backup.list, container.list]
    untimed: true
  volume_backup.files:
    route: GET E/volumes/backups/{backupId}/files
    title: List all the files in a volume backup
    words: backup files, backup content, files inside backup, inside snapshot, browse backup, look inside backup
    note: An empty entry is the volume's root.
  volume_backup.browse:
    route: GET E/volumes/backups/{backupId}/files/browse
    title: List one folder of a volume backup
    words: backup folder, backup folder listing
    paging: database
  volume_backup.has_path:
    route: GET E/volumes/backups/{backupId}/has-path
    title: Check whether a backup holds a path
    words: backup contain file, file exist backup, check file backup, backup include path, file in backup, backup has file
    required: [path]
  volume_backup.download:
    route: GET E/volumes/backups/{backupId}/download
    title: Download a volume backup
    words: download backup, export volume, download backup tar, download backup archive, export backup, save backup file, backup on my laptop, send backup to my laptop, save backup locally, copy of volume backup keep, copy backup locally, last backup to my laptop, create copy of backup keep
  volume_backup.restore:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore
    title: Restore a volume from a backup
    words: restore volume, restore backup, rollback volume, restore, volume recovery, restore volume data, restore volume snapshot, restore data, restore database backup, restore last backup, rollback backup, restore volume state, restore volume yesterday, undo volume changes, restore corrupted volume, restore nginx data, reset volume backup, restore whole volume
    note: Overwrites every backed-up file. Files made after the backup stay.
    lock: volume
    neverSent: true
    needs: [volume.get, volume_backup.files, volume_backup.restore_files]
    uses: [volume_backup.list, volume_file.list, container.list]
    check: volume_file.list
  volume_backup.restore_files:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore-files
    title: Restore chosen files from a volume backup
    words: restore file, restore one file, restore folder, restore file backup, file back from backup, partial restore, restore file volume backup, restore deleted file, extract one file backup, pull one file backup, restore config file, restore file last backup, restore several files, deleted one file backup, get deleted file out of backup
    lock: volume
    untimed: true
    check: volume_file.list
  volume_backup.upload:
    route: POST E/volumes/{volumeName}/backups/upload
    title: Restore a volume from an uploaded archive
    words: upload backup, import backup, upload tar volume, restore tar, import volume, upload tar volume fill, populate volume tar, load archive volume
    kind: destructive
    lock: volume
    refused: Arcane's route for this empties the volume and restores nothing, so it is never called. Unpack the archive and send its files with volume_file.upload.
    uploadKind: volume-backup
  volume_backup.copy_to_s3:
    route: POST E/volumes/backups/{backupId}/upload
    title: Copy a volume backup to S3
    words: upload backup S3, send backup S3, volume backup offsite, push backup S3, move backup S3, copy last backup S3
    untimed: true
    check: volume_backup.list
  volume_backup.discover:
    route: POST E/volumes/backups/discover
    title: Find volume backups in S3
    words: discover backups, backups S3
    check: volume_backup.list
  volume_backup.delete:
    route: DELETE E/volumes/backups/{backupId}
    title: Delete a volume backup
    words: delete backup, prune backups, delete old snapshots, delete volume snapshot, delete old backups volume, delete volume backups
    check: volume_backup.list
  volume_backup.get_policies:
    route: GET E/volumes/{volumeName}/backup-policy
    title: Get a volume's backup schedules
    words: backup schedule, automatic backups, how often volume backed up, volume backup retention, next volume backup, volume backed up automatically
  volume_backup.set_policies:
    route: PUT E/volumes/{volumeName}/backup-policy
    title: Replace a volume's backup schedules
    words: schedule backup, change backup schedule, back up nightly, change backup retention, enable automatic backups, disable automatic backups, keep backups, create backup schedule, back up volume weekly, back up volume automatically, stop nightly backups, change volume backup nightly, keep fewer backups, create nightly volume backup
    kind: destructive
    note: Schedules left out are removed, and a lower retention deletes older backups.
    check: volume_backup.get_policies

  volume_file.list:
    route:
      - GET E/volumes/{volumeName}/browse
      - route: GET E/volumes/{volumeName}/workspace
        pick: files
        paging: unpaged
        folder: $path
    title: List the files in a volume
    words: volume content, volume folder, volume workspace, volume files, inside volume, browse volume, browse volume data, browse volume files, what inside volume, volume directory, volume file tree, files volume folder, look around volume, browse inside volume
    defaults: { path: / }
    arguments:
      path: The folder to list.
    show: [path, isDirectory, size, modTime]
    note: Leaves a helper container that marks the volume as in use for some minutes.
    onArcane3: { query: { path: $path|relative }, folder: null }
  volume_file.get:
    route:
      - GET E/volumes/{volumeName}/browse/content
      - route: GET E/volumes/{volumeName}/workspace/file
        query: { relativePath: $path|relative }
    title: Read a file in a volume
    words: volume config file, file content, read file content volume, file inside volume, file volume content, file volume says, log file volume
    required: [path]
    ignorable: [maxBytes]
    base64: [content]
    plainWith: relativePath
  volume_file.download:
    route:
      - GET E/volumes/{volumeName}/browse/download
      - route: GET E/volumes/{volumeName}/workspace/file/download
        query: { relativePath: $path|relative }
    title: Download a file from a volume
    words: download file, copy file out volume, download file volume, download database volume, download from volume, extract file volume, copy of file volume, download config file volume, copy file volume to my laptop
    required: [path]
  volume_file.upload:
    route:
      - POST E/volumes/{volumeName}/browse/upload
      - route: PUT E/volumes/{volumeName}/workspace
        body:
          kind: multipart
          withRevision: true
          parts:
            manifest:
              fileChanges: [
                { operation: create_file, relativePath: $path|withFileName, uploadIndex: 0 },
              ]
          file: { part: files, name: $file }
        advice: From Arcane 2.8 this takes only a UTF-8 text file that the volume does not have yet. volume_file.change replaces a file's text.
    title: Upload a file to a volume
    words: upload file, copy file volume, add file volume, upload volume, upload certificate volume, overwrite file volume, copy config volume
    kind: destructive
    note: Before Arcane 2.8 it overwrites a file of the same name. Later it takes only a new text file.
    lock: volume
    defaults: { path: / }
    show: &withoutTree [message, activityId]
    arguments:
      path: The folder to put it in.
    untimed: true
  volume_file.create_folder:
    route:
      - POST E/volumes/{volumeName}/browse/mkdir
      - { route: "PUT E/volumes/{volumeName}/workspace", body: *createFolder }
    title: Create a folder in a volume
    words: mkdir volume, create folder, create volume folder, create subfolder volume, create folder inside volume
    show: *withoutTree
    lock: volume
    required: [path]
  volume_file.delete:
    route:
      - DELETE E/volumes/{volumeName}/browse
      - { route: "PUT E/volumes/{volumeName}/workspace", body: *deletePath }
    title: Delete a file or folder in a volume
    words: delete file, delete folder, delete file volume, delete folder volume, delete file inside volume
    show: *withoutTree
    lock: volume
    required: [path]
  volume_file.change:
    route: PUT E/volumes/{volumeName}/workspace
    title: Edit, move or rename files in a volume
    words: change volume file, rename volume file, move volume file, write volume file, change volume workspace, create volume file, change line file volume, change config file inside volume, change file inside volume
    show: *withoutTree
    kind: destructive
    lock: volume
    body: *changeFile
    arguments: *changeFileArguments
    required: [operation, relativePath]

  vulnerability.list:
    route: GET E/vulnerabilities/all
    title: List vulnerabilities across all images
    words: vulnerabilities, critical vulnerabilities, all vulnerabilities, search vulnerability, affected vulnerability, fixable vulnerabilities, environment vulnerabilities, images critical vulnerabilities, exposed to vulnerability, vulnerability fleet, vulnerability affects us, have vulnerability, vulnerabilities severity, images contain vulnerability
    paging: database
    show: [vulnerabilityId, severity, imageName, pkgName, installedVersion, fixedVersion]
  vulnerability.summary:
    route: GET E/vulnerabilities/summary
    title: Count vulnerabilities by severity
    words: vulnerability summary, count vulnerabilities, vulnerability overview, environment vulnerability summary, vulnerability status, vulnerability status environment, security status, vulnerability totals, how bad vulnerabilities
  vulnerability.overview:
    route: GET E/vulnerabilities/overview
    title: Get the risk score and the riskiest images
    words: risk, security risk, riskiest images, image fix first, worst images, security overview, security priorities
  vulnerability.export:
    route: GET E/vulnerabilities/export
    title: Export vulnerabilities as CSV
    words: export vulnerabilities, vulnerability CSV, download vulnerability report, vulnerability report file, vulnerability spreadsheet auditor, save vulnerabilities file
  vulnerability.affected_images:
    route: GET E/vulnerabilities/image-options
    title: List the images that have vulnerabilities
    words: vulnerable images, scanned images, affected images, vulnerability image filter options
  vulnerability.scanner_status:
    route: GET E/vulnerabilities/scanner-status
    title: Check whether the vulnerability scanner is available
    words: scanner, scanner status, scanner installed, scanner version, scanner working
  vulnerability.scan:
    route: POST E/images/{imageId}/vulnerabilities/scan
    title: Scan an image for vulnerabilities
    words: scan image, scan, run scan, run scanner image, check image vulnerabilities, security scan, scanner image, scan nginx:1.25, run scanner, scan container image, rescan, image safe, audit image, scan nginx, test image vulnerabilities, search image vulnerabilities, scan image again, security check image
    check: vulnerability.image_summary
    reply: activity
  vulnerability.get_scan:
    route: GET E/images/{imageId}/vulnerabilities
    title: Get an image's whole scan result
    words: scan result, scan report, last scan, last scan image, last scan found, image scan status, when image scanned
    note: The counts hold only when status is completed.
    arguments:
      imageId: The full ID.
  vulnerability.list_for_image:
    route: GET E/images/{imageId}/vulnerabilities/list
    title: List one image's vulnerabilities
    words: image vulnerabilities, image critical vulnerabilities, nginx:1.25 vulnerabilities, nginx vulnerabilities
    paging: database
    show: [vulnerabilityId, severity, pkgName, installedVersion, fixedVersion]
    arguments:
      imageId: The full ID.
  vulnerability.image_summary:
    route: GET E/images/{imageId}/vulnerabilities/summary
    title: Count one image's vulnerabilities by severity
    words: image vulnerability summary, count image vulnerabilities
    note: The counts hold only when status is completed.
    arguments:
      imageId: The full ID.
  vulnerability.image_summaries:
    route: POST E/images/vulnerabilities/summaries
    title: Count the vulnerabilities of several images
    words: vulnerability summaries several images, several scan summaries
    kind: read
  vulnerability.list_ignored:
    route: GET E/vulnerabilities/ignored
    title: List ignored vulnerabilities
    show: [id, vulnerabilityId, pkgName, installedVersion, imageId, reason]
    words: ignored, vulnerability exceptions, ignored list, ignored findings, accepted vulnerabilities, ignore rules, muted vulnerabilities
  vulnerability.ignore:
    route: POST E/vulnerabilities/ignore
    title: Ignore a vulnerability
    words: ignore, add vulnerability exception, accept vulnerability, ignore vulnerability, vulnerability not apply, hide vulnerability, delete vulnerability report, stop vulnerability, mark vulnerability
    check: vulnerability.list_ignored
    arguments:
      installedVersion: As listed. With another one, the finding is not ignored.
      imageId: The full ID.
    note: Give installedVersion too.
  vulnerability.unignore:
    route: DELETE E/vulnerabilities/ignore/{ignoreId}
    title: Stop ignoring a vulnerability
    words: unignore, delete ignore rule, delete vulnerability exception, restore ignored vulnerability, undo ignore, enable vulnerability again, stop ignoring vulnerability, ignored vulnerability matters
    check: vulnerability.list_ignored
  vulnerability.ignore_matching:
    route: POST E/vulnerabilities/ignore/bulk
    title: Ignore every vulnerability that matches a filter
    words: ignore all vulnerabilities, ignore several vulnerabilities, ignore low severity
    check: vulnerability.list_ignored
  vulnerability.unignore_matching:
    route: POST E/vulnerabilities/unignore/bulk
    title: Stop ignoring every vulnerability that matches a filter
    words: unignore all, unignore several
    kind: destructive
    check: vulnerability.list_ignored

  webhook.list:
    route: GET E/webhooks
    title: List webhooks
    words: webhooks, webhook last triggered, webhook URLs, deploy webhooks, URLs trigger deployments, hooks configured, webhook last used
    show: [id, name, targetType, targetName, actionType, enabled, lastTriggeredAt]
  webhook.create:
    route: POST E/webhooks
    title: Create a webhook
    words: URL trigger redeploy, URL CI redeploy, create URL trigger, webhook redeploy, URL call update, CI trigger deploy, HTTP trigger, create deploy webhook, incoming webhook, create link redeploy, GitHub call Arcane push, redeploy on push, give URL redeploy project, give URL trigger, CI redeploy, pipeline trigger redeploy, GitHub Actions trigger redeploy, create URL redeploy, create URL update container, create URL sync, create URL project, script trigger update URL, redeploy remotely URL, call Arcane every push, poke Arcane push, create URL deploy Git, create webhook update container
    reveals: [token]
    arguments:
      targetId: The target's ID, not its name. The updater needs none.
      targetType: { enum: [container, project, updater, gitops] }
      actionType: { enum: [update, start, stop, restart, redeploy, up, down, run, sync] }
    defaults: { targetId: "" }
  webhook.update:
    route: PATCH E/webhooks/{webhookId}
    title: Turn a webhook on or off
    words: disable webhook, enable webhook, toggle webhook, pause webhook, switch off webhook
    onArcane3: { omit: [name, actionType, targetType, targetId] }
  webhook.delete:
    route: DELETE E/webhooks/{webhookId}
    title: Delete a webhook
    words: revoke webhook, delete URL trigger, delete deploy webhook, webhook leaked delete, delete CI URL
