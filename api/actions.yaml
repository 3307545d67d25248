# Every action, by its permanent ID. `E` stands for /environments/{id}, and `A` for Arcane 3's
# /agents/{id}. An entry holds only what differs from the rules; `deno task generate` applies them.
# scripts/catalog/generate/entries.ts describes each key.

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
  grep: {
    type: array,
    items: { type: string },
    description: "Keeps the lines with this plain text, or with any in a list.",
  }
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
  acceptLoss: {
    type: array,
    items: { type: string },
    description: "The names in a would_lose refusal, once the user has agreed to lose them.",
  }
  watchSeconds: {
    type: integer,
    minimum: 0,
    maximum: 900,
    description: How long what is started must stay up.,
  }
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
  environments:
    type: array
    minItems: 1
    items: { type: string }
    description: Names or IDs; every environment if absent.
  oldText: { type: string, minLength: 1 }
  newText: { type: string }
  replaceAll: { type: boolean, description: Replaces every match of oldText. }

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

phraseLists: [grep]

reasons:
  access_proxy: Something in front of Arcane answered in its place.
  action_deadline: The call passed ARCANE_MCP_ACTION_TIMEOUT.
  activity_cancelled: The work was cancelled in Arcane.
  ambiguous_match: The text to replace is there more than once.
  arcane_error: Arcane or Docker failed at the work.
  backup_failed: Arcane lists the backup as failed.
  bad_arguments: The call is malformed, or its arguments make no sense together.
  bad_file: The local file can't be used.
  bad_header: A key or header has a character that HTTP can't carry.
  bad_setting: A setting of this server is wrong.
  busy: Other work is in the way, and nothing was sent.
  cancelled: The client cancelled the call, or the server stopped.
  conflict: The thing is in use, exists already or is protected.
  drops_variables: The new .env leaves out variables of the old one.
  elicitation_failed: The user could not be asked.
  empty_backup: The backup holds no files.
  environment_unreachable: Arcane answers, but the environment's agent does not.
  excluded: The server's configuration withholds the action.
  exposes_secret: The change would show a hidden value.
  file_exists: A download never overwrites a file.
  file_needed: The answer is too large or not text, so it needs a local file.
  forbidden: The key lacks the permission.
  gone_from_arcane: This version of Arcane no longer has it.
  incomplete_reply: The answer broke off.
  internal_error: A fault of this server.
  invalid_args: An argument is missing, unknown or of the wrong kind.
  name_taken: Another thing has that name.
  needs_confirmation: The call is destructive and was not approved.
  no_match: The text to replace is not there.
  no_route: Arcane does not know the route.
  not_configured: No Arcane, credential or files folder is set.
  not_found: The thing does not exist.
  not_saved: Arcane accepted the edit, but the file reads otherwise.
  older_arcane: It needs a later version of Arcane.
  outcome_unknown: The change was sent and its answer was lost.
  partial_failure: Some items of a batch failed.
  plan_changed: What the call would do changed while the user was asked.
  prune_merged: Arcane folded the prune into one that was running.
  rate_limited: Arcane is limiting requests.
  read_only: The server is in read-only mode.
  rejected: Arcane turned the request down.
  request_timeout: One request passed its time limit.
  restore_incomplete: The volume does not hold what the backup does.
  rollback_unfinished: The Swarm service is not fully up yet.
  service_failed: What was started did not stay up.
  socket_refused: The WebSocket was refused.
  tls: Arcane's certificate is not trusted, or the scheme is wrong.
  too_large: The request or the answer passes a limit.
  unauthorized: Arcane did not accept the credential.
  unexpected_reply: The answer is not of the usual form.
  unknown_action: No action has that ID.
  unknown_prompt: No prompt has that name.
  unreachable: Arcane can't be reached.
  unreadable_file: The file is binary or not UTF-8, or Compose can't read it.
  unsafe_route: The route is known to damage data, so it is never sent.
  unverified_request: The request that this version takes is not known.
  would_lose: The call would take something that its arguments don't name. See error.losses.
  damaged_archive: The backup's archive is cut short or corrupt.
  helper_failed: A helper container could not pack or unpack a volume.
  nothing_to_back_up: The project has no volume.
  not_removed: Arcane reported success, but something is still there.
  nothing_to_start: The call would start no container.
  would_fail: The deploy is sure to fail, so it was not begun.
  not_undoable: The history has no such change, or not enough to put it back.
  protected_path: The path is in the project's history, which file actions neither show nor edit.
  unusable_history: The project's history file is damaged, too large or of a later version.
  rolled_back: An upgrade broke a service, and the old images were put back.
  upgrade_failed: An upgrade could not be made, or could not be taken back.
  job_off: The job is turned off, and would do nothing.
  not_up_yet: What was started has neither come up nor failed.
  bad_document: Arcane's OpenAPI document is missing, too large or malformed.
  catalogued_route: api.call was asked for a route that the catalog has or leaves out.
  unsupported_operation: api.call can't send that kind of operation.
  command_failed: The command ended with another exit code than 0.
  command_timeout: The command passed its time limit, and was interrupted.
  no_shell: The container has no /bin/sh.
  not_running: The container is not running.

actions:
  activity.list:
    route: GET E/activities
    title: List background activities
    paging: database
    arguments:
      status: queued, running, success, failed or cancelled.
    show: [id, type, resourceName, status, startedAt, error]
    uses: []
  activity.get:
    route: GET E/activities/{activityId}
    title: Get an activity and its messages
    arguments:
      limit: { minimum: 1, description: Messages to return. }
    uses: []
  activity.cancel:
    route: POST E/activities/{activityId}/cancel
    title: Cancel a running activity
    kind: destructive
    note: Work stops where it is. A deploy can be left half done, and a backup leaves an unlisted archive.
    lock: none
    omit: [requestedBy]
    uses: []
  activity.clear_history:
    route: DELETE E/activities/history
    title: Clear the activity history
  activity.wait:
    title: Wait for long work to end
    kind: read
    arguments: { activityId: {}, environmentId: {} }
    required: [activityId]
    needs: []
    uses: [activity.get]

  change.preview:
    title: Preview any change without making it
    kind: read
    needs: []
    note: Gives its changes, losses and warnings, and whether it needs approval.
    arguments:
      action: { type: string, description: The ID of the action to preview. }
      params: { type: object, description: Its arguments. }
    required: [action]

  api_key.list:
    route: GET /api-keys
    title: List API keys
    show: [id, name, keyPrefix, expiresAt, lastUsedAt]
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
    kind: destructive
    when: [{ argument: expiresAt }, { argument: permissions }]
    mayLose: true
    uses: [api_key.get]
  api_key.delete:
    route: DELETE /api-keys/{id}
    title: Delete an API key
    mayLose: true
    uses: [api_key.get]

  account.get:
    route: GET /auth/me
    title: Get my user account
    note: Shows the rights of the key's owner, not those of the key.
    show: [id, username, displayName, email, isGlobalAdmin, roleAssignments, requiresPasswordChange]
  account.update:
    route: PUT /auth/me/profile
    title: Update my profile
    onArcane3: { omit: [username, password] }
  account.change_password:
    route: POST /auth/password
    title: Change my password
    kind: destructive
  account.upload_avatar:
    route: POST /auth/me/avatar
    title: Upload my avatar
  account.delete_avatar:
    route: DELETE /auth/me/avatar
    title: Delete my avatar
  account.backdrop:
    route: GET /auth/me/backdrop
    title: Download my background picture
    reply: file
  account.upload_backdrop:
    route: POST /auth/me/backdrop
    title: Upload my background picture
  account.delete_backdrop:
    route: DELETE /auth/me/backdrop
    title: Delete my background picture
  account.list_api_keys:
    route: GET /auth/me/api-keys
    title: List my personal API keys
    show: [id, name, keyPrefix, expiresAt, lastUsedAt]
  account.create_api_key:
    route: POST /auth/me/api-keys
    title: Create a personal API key
    reveals: [key]
    check: account.list_api_keys
    onArcane3: { omit: [permissions] }
  account.delete_api_key:
    route: DELETE /auth/me/api-keys/{id}
    title: Delete one of my personal API keys
    check: account.list_api_keys
    mayLose: true
    uses: [account.list_api_keys]

  app.version:
    route: GET /version
    title: Get Arcane's version
    omit: [current]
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
    ignorable: [animated, loop]
  app_image.email_logo:
    route: GET /app-images/logo-email
    title: Download the logo used in emails
    replacedBy: app_image.logo
  app_image.default_avatar:
    route: GET /app-images/profile
    title: Download the default avatar
  app_image.pwa_icon:
    route: GET /app-images/pwa/{filename}
    title: Download a web app icon
  app_image.set_favicon:
    route: PUT /app/images/favicon
    title: Replace the favicon
    check: app_image.favicon
  app_image.reset_favicon:
    route: DELETE /app/images/favicon
    title: Go back to the default favicon
    check: app_image.favicon
  app_image.set_logo:
    route: PUT /app/images/logo/{variant}
    title: Replace the logo
    check: app_image.logo
  app_image.reset_logo:
    route: DELETE /app/images/logo/{variant}
    title: Go back to the default logo
    check: app_image.logo
  app_image.set_pwa_icon:
    route: PUT /app/images/pwa
    title: Replace the web app icon
    check: app_image.pwa_icon
  app_image.reset_pwa_icon:
    route: DELETE /app/images/pwa
    title: Go back to the default web app icon
    check: app_image.pwa_icon

  auth.login:
    route: POST /auth/login
    title: Sign in with a username and password
    reveals: [token, refreshToken]
    check: account.get
    next: []
  auth.logout:
    route: POST /auth/logout
    title: Sign out
    check: account.get
    next: []
  auth.logout_all:
    route: POST /auth/sessions/logout-all
    title: End all my other sessions
    kind: destructive
    check: account.get
    next: []
  auth.refresh:
    route: POST /auth/refresh
    title: Renew a session token
    reveals: [token, refreshToken]
    check: account.get
    next: []
  auth.bootstrap:
    route: GET /auth/bootstrap
    title: Get what the sign-in page needs to start

  build.list:
    route: GET E/images/builds
    title: List past image builds
    paging: database
    show: [id, status, tags, createdAt, errorMessage]
    uses: []
  build.get:
    route: GET E/images/builds/{buildId}
    title: Get an image build and its output

  build_file.list:
    route:
      - GET E/builds/browse
      - { route: GET A/builds/workspace, pick: files, paging: unpaged, folder: $path }
    title: List files in the build workspace
    defaults: { path: / }
    show: [path, isDirectory, size, modTime]
  build_file.get:
    route:
      - GET E/builds/browse/content
      - { route: GET A/builds/workspace/file, query: { relativePath: $path|relative } }
    title: Read a file in the build workspace
    required: [path]
    ignorable: [maxBytes]
    base64: [content]
    plainWith: relativePath
    uses: []
  build_file.download:
    route:
      - GET E/builds/browse/download
      - { route: GET A/builds/workspace/file/download, query: { relativePath: $path|relative } }
    title: Download a file from the build workspace
    required: [path]
    reply: file
    note: Broken up to Arcane 2.8.1 at least; build_file.get reads a text file.
    facts:
      misleads:
        incomplete_reply: "If it fails again, this Arcane's route is broken: read the file with build_file.get."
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
    required: [path]

  container.list:
    route: GET E/containers
    title: List containers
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
    next: [container.logs, container.diagnose]
  container.counts:
    route: GET E/containers/counts
    title: Count containers by state
    ignorable: [includeHidden]
  container.diagnose:
    title: Explain why a container restarts, is unhealthy or stopped
    kind: read
    needs: [container.get]
    uses: [
      container.logs,
      container.list,
      project.list,
      project.logs,
      container.stats,
      project.compose,
      project.runtime,
      project_file.list,
      project_file.get,
      activity.list,
      network.list,
      image.list,
      image.get,
      system.info,
      system.stats,
    ]
    arguments: { containerId: {}, environmentId: {} }
    required: [containerId]
  container.logs:
    route: SOCKET E/ws/containers/{containerId}/logs
    title: Read or search a container's logs
    uses: [container.get]
    reply: log_socket
    wholeLog: GET E/containers/{containerId}/logs/download
    next: [container.diagnose]
  container.download_logs:
    route: GET E/containers/{containerId}/logs/download
    title: Download a container's whole log
    uses: [container.get]
  container.stats:
    route: SOCKET E/ws/containers/{containerId}/stats
    title: Get a container's CPU and memory use
    reply: container_stats
  container.processes:
    route: GET E/containers/{containerId}/processes
    title: List the processes in a container
  container.create:
    route: POST E/containers
    title: Create and start a container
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
      watchSeconds: {}
    next: [container.diagnose]
    uses: [container.list, container.get, container.logs]
  container.start:
    route: POST E/containers/{containerId}/start
    title: Start a container
    next: [container.diagnose]
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.stop:
    route: POST E/containers/{containerId}/stop
    title: Stop a container
    mayLose: true
    uses: [container.list, container.get]
  container.restart:
    route: POST E/containers/{containerId}/restart
    title: Restart a container
    next: [container.diagnose]
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.pause:
    route: POST E/containers/{containerId}/pause
    title: Pause a container
    mayLose: true
    uses: [container.list]
  container.unpause:
    route: POST E/containers/{containerId}/unpause
    title: Resume a paused container
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.kill:
    route: POST E/containers/{containerId}/kill
    title: Kill container
    arguments:
      signal: SIGKILL if absent.
    mayLose: true
    uses: [container.list, container.get]
  container.delete:
    route: DELETE E/containers/{containerId}
    title: Delete a container
    arguments:
      force: Also when it is running.
      volumes: Also deletes its anonymous volumes. Named ones stay.
    check: container.list
    mayLose: true
    uses: [container.list, container.get, volume.delete]
  container.redeploy:
    route: POST E/containers/{containerId}/redeploy
    title: Pull a container's image and recreate it
    kind: destructive
    untimed: true
    check: container.list
    arguments:
      containerId: {}
      watchSeconds: {}
    mayLose: true
    uses: &recreating [
      container.list,
      container.get,
      container.logs,
      image.list,
      project.list,
      project.update_services,
      settings.get,
      volume.sizes,
      volume_file.list,
    ]
  container.edit_config:
    route: GET E/containers/{containerId}/edit-config
    title: Get a container's editable configuration
  container.edit:
    route: POST E/containers/{containerId}/edit
    title: Recreate a container with a changed configuration
    kind: destructive
    untimed: true
    check: container.list
    arguments:
      environment: Replaces all of its NAME=value variables.
      labels: Replaces all of its labels.
      watchSeconds: {}
    mayLose: true
    uses: *recreating
  container.commit:
    route: POST E/containers/{containerId}/commit
    title: Save a container as an image
    untimed: true
    check: image.list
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
    untimed: true
    uses: [container.start, container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.start_stopped:
    route: POST E/system/containers/start-stopped
    title: Start all stopped containers
    untimed: true
    uses: [container.start, container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.stop_all:
    route: POST E/system/containers/stop-all
    title: Stop all containers
    kind: destructive
    note: Stops every container but Arcane's own.
    untimed: true
    mayLose: true
    uses: [container.list, container.get]
  container.exec:
    route: SOCKET E/ws/containers/{containerId}/terminal
    title: Run a shell command in a container
    note: It runs in /bin/sh as the container's user, with no input. The output includes stderr.
    kind: destructive
    reply: terminal
    fixed: { shell: /bin/sh }
    required: [command]
    arguments:
      command: { type: string, minLength: 1, description: A command or a whole script. }
      timeoutSeconds: {
        type: integer,
        minimum: 1,
        maximum: 3600,
        description: It is then interrupted.,
      }
    defaults: { timeoutSeconds: 30 }
    lock: none
    uses: [container.get]
    check: container.get
    next: []

  customize.categories:
    route: GET /customize/categories
    title: List the customization pages
    replacedBy: settings.categories
    show: [id, title, description]
  customize.search:
    route: POST /customize/search
    title: Search the customization pages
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
    omit: [debugAllGood]
    ignorable: [includeTables]
    replacedBy: fleet.overview
    next: [fleet.overview]
    show: [actionItems, containers.counts, imageUsageCounts, versionInfo]

  diagnostics.get:
    route: GET /diagnostics
    title: Get Arcane's own runtime diagnostics
    replacedBy: diagnostics.actors
  diagnostics.logs:
    route: GET /diagnostics/logs
    title: Read Arcane's own log
    replacedBy: diagnostics.actors
    note: "The last 1,000 lines, oldest first: give start for the newest. Details are in attrs."
    show: [time, level, message, attrs.error]
  diagnostics.actors:
    route: GET E/diagnostics/actors
    title: List Arcane's background workers
  diagnostics.goroutines:
    route: GET A/diagnostics/goroutines
    title: List Arcane's goroutines

  environment.list:
    route: GET /environments
    title: List environments (Docker hosts)
    show: [id, name, status, enabled, apiUrl]
    next: [fleet.overview, container.list]
  environment.get:
    route: GET E
    title: Get an environment
  environment.create:
    route: POST /environments
    title: Add an environment
    reveals: [apiKey]
    optional: [apiUrl]
    arguments:
      useApiKey: Arcane makes the agent's key, and environment.deployment its install commands.
      apiUrl: The agent's address. Arcane 2 requires it; on Arcane 3 the agent calls the manager.
    note: On Arcane 3 it gives no key; environment.deployment gives the agent's token.
  environment.update:
    route: PUT E
    title: Update an environment
    kind: destructive
    when: [{ argument: regenerateApiKey, is: [true] }]
    reveals: [apiKey]
    required: [environmentId]
    arguments:
      environmentId: ID or name.
    uses: [system.info]
  environment.delete:
    route: DELETE E
    title: Delete an environment
    required: [environmentId]
    arguments:
      environmentId: ID or name.
    confirmNote:
      text: Its containers keep running. Arcane forgets the agent's token, and its Git syncs stop.
  environment.test:
    route: POST E/test
    title: Test the connection to an environment
  environment.version:
    route: GET E/version
    title: Get the version of an environment's agent
  environment.sync:
    route: POST E/sync
    title: Push registries and Git repositories to an environment
  environment.restart_tunnel:
    route: POST A/tunnel/restart
    title: Restart an agent's tunnel
  environment.heartbeat:
    route: POST E/heartbeat
    title: Record a heartbeat for an environment
    replacedBy: environment.test
  environment.pair:
    route: POST /environments/pair
    title: Complete an agent's pairing
    credential: argument
    required: [apiKey]
    check: environment.list
  environment.enroll:
    route: POST /agents/enroll
    title: Enroll a new agent
    reveals: [token]
    required: [enrollmentToken]
  environment.pair_agent:
    route: POST E/agent/pair
    title: Get or rotate the local agent token
    kind: destructive
    when: [{ argument: rotate, is: [true] }]
    reveals: [token]
    replacedBy: environment.deployment
  environment.deployment:
    route: GET E/deployment
    title: Get the commands that install an agent
    reveals: ["*"]
    kind: write
    note: On Arcane 3 each call makes a single-use enrollment token.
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
  enrollment_token.list:
    route: GET /enrollment-tokens
    title: List the tokens that enroll agents
  enrollment_token.create:
    route: POST /enrollment-tokens
    title: Create a token that enrolls agents
    reveals: [token]
  enrollment_token.reveal:
    route: GET /enrollment-tokens/{id}/token
    title: Get an enrollment token's secret
    reveals: [token]
  enrollment_token.delete:
    route: DELETE /enrollment-tokens/{id}
    title: Delete an enrollment token

  event.list:
    route: GET /events
    title: List events (the audit log)
    paging: database
    defaults: { sort: timestamp, order: desc }
    show: [id, timestamp, severity, title, username]
    uses: []
  event.list_for_environment:
    route: GET /events/environment/{environmentId}
    title: List one environment's events
    paging: database
    defaults: { sort: timestamp, order: desc }
    show: [id, timestamp, severity, title, username]
    uses: []
  event.stats:
    route: GET /events/stats
    title: Count events by severity
  event.listen:
    route:
      - GET E/activities/stream
      - GET /activities/stream
      - GET /stream
    title: Listen to live activity for a few seconds
    reply: feed
    omit: [debugAllGood, limit]
    defaults: { channels: activities, followSeconds: 5 }
    note: From Arcane 2.6 it hears every environment, whichever is named.
    arguments:
      channels: With commas, from activities, environments and, on newer versions, events.
  event.wait_for_changes:
    route: GET A/events/changes
    title: Wait for a change in an environment
    arguments:
      since: { type: integer, description: The highest revision already seen. }
      wait: { maximum: 45, description: Seconds. }
  event.create:
    route: POST /events
    title: Record an event from an agent
    credential: argument
    rename: { environmentId: sourceEnvironmentId }
    required: [apiKey]
    arguments:
      severity: info, success, warning or error.
  event.delete:
    route: DELETE /events/{eventId}
    title: Delete an event

  federated_credential.list:
    route: GET /federated-credentials
    title: List federated credentials
    show: [id, name, issuerUrl, subjectMatch, roleName, enabled]
  federated_credential.get:
    route: GET /federated-credentials/{id}
    title: Get a federated credential
  federated_credential.create:
    route: POST /federated-credentials
    title: Create a federated credential
    rename: { environmentId: scopeEnvironmentId }
  federated_credential.update:
    route: PUT /federated-credentials/{id}
    title: Update a federated credential
    rename: { environmentId: scopeEnvironmentId }
    kind: destructive
    when: [
      { argument: audiences },
      { argument: enabled, is: [false] },
      { argument: expiresAt },
      { argument: issuerUrl },
      { argument: matchType },
      { argument: roleId },
      { argument: scopeEnvironmentId },
      { argument: subjectClaim },
      { argument: subjectMatch },
    ]
  federated_credential.delete:
    route: DELETE /federated-credentials/{id}
    title: Delete a federated credential

  fleet.overview:
    title: Find what is wrong in every environment
    kind: read
    needs: [environment.list, container.list]
    uses: [
      project.list,
      container.get,
      swarm_service.list,
      swarm_service.tasks,
      activity.list,
      project_file.get,
    ]
    arguments: { environments: {}, start: {}, limit: {} }
  fleet.top:
    title: Rank the biggest users of CPU, memory or disk in every environment
    kind: read
    needs: [environment.list, container.list]
    uses: [container.stats, system.stats, volume.sizes, image.list]
    arguments:
      by: { type: string, enum: [cpu, memory, disk], description: Memory if absent. }
      environments: {}
      start: {}
      limit: {}
  fleet.audit:
    title: Audit the running containers of every environment for risky settings
    kind: read
    needs: [environment.list, container.list]
    uses: [container.get, container.edit_config, project.list, project.runtime, swarm_service.list]
    arguments: { environments: {}, start: {}, limit: {} }
  fleet.backups:
    title: Show what has no backup, and each volume's latest, in every environment
    kind: read
    needs: [environment.list, volume.list, volume_backup.list]
    uses: [
      container.list,
      volume_file.list,
      system_backup.history,
      system_backup.environment_history,
    ]
    arguments: { environments: {}, start: {}, limit: {} }
  fleet.find:
    title: Find where a name, image, port, volume, network, label or variable is used, in every environment
    kind: read
    needs: [environment.list, container.list]
    uses: [
      container.get,
      project.list,
      project.runtime,
      image.list,
      volume.list,
      network.list,
      swarm_service.list,
    ]
    note: Never matches a secret's value.
    arguments:
      text: { type: string, minLength: 1, description: "Part of a name, in any case, or a port." }
      variables:
        type: boolean
        description: Search variables too, at a request a service. By default, for a text in capitals or a small fleet.
      environments: {}
      start: {}
      limit: {}
    required: [text]
  fleet.logs:
    title: Search the logs of every running container, in every environment
    kind: read
    needs: [environment.list, container.list, container.logs]
    note: Finds errors unless grep is given.
    arguments:
      grep: {}
      since: &lastHour "A duration such as 30m, or a timestamp; 1h if absent."
      environments: {}
      start: {}
      limit: {}
  fleet.timeline:
    title: List what changed, with its true outcome, in every environment
    kind: read
    needs: [environment.list, container.list]
    uses: [activity.list, container.get, project.list, project_file.get, event.list]
    arguments: { since: *lastHour, environments: {}, start: {}, limit: {} }
  fleet.updates:
    title: List what has a newer image, in every environment
    kind: read
    needs: [environment.list, container.list, project.list, image.list, image_update.list]
    uses: [project.compose, project.runtime, project_file.get, container.get, settings.get]
    note: By Arcane's last check. fleet.check_updates asks the registries now.
    arguments: { environments: {} }
  fleet.check_updates:
    title: Ask the registries for newer images, in every environment
    kind: write
    needs: [fleet.updates, image_update.check_batch]
    arguments: { environments: {} }
    check: fleet.updates
  fleet.upgrade:
    title: Upgrade every project that has an update, and roll back what breaks
    kind: destructive
    needs: [fleet.updates, project.upgrade]
    uses: [image_update.check_batch]
    note: Asks the registries first. Skips stopped projects, opted-out services and Arcane itself.
    arguments:
      projects: {
        type: array,
        minItems: 1,
        items: { type: string },
        description: Names or IDs; all if absent.,
      }
      environments: {}
      watchSeconds: &watch { description: How long the services must stay up; 60 if absent. }
      backup: &backup
        type: boolean
        description: If absent, volumes of 1 GiB or less are backed up; true takes all, false none.
      rollback: &rollback { type: boolean, description: false leaves a failed upgrade in place. }
    check: fleet.updates

  git_repository.list:
    route: GET /customize/git-repositories
    title: List Git repositories
    show: [id, name, url, authType, enabled]
    uses: []
  git_repository.get:
    route: GET /customize/git-repositories/{id}
    title: Get a Git repository
  git_repository.create:
    route: POST /customize/git-repositories
    title: Add a Git repository
    arguments:
      authType: none, http (username and token) or ssh (sshKey).
  git_repository.update:
    route: PUT /customize/git-repositories/{id}
    title: Update a Git repository
    kind: destructive
    when: [
      { argument: token },
      { argument: sshKey },
      { argument: signingKey },
      { argument: signingKeyPassphrase },
      { argument: authType },
      { argument: url },
      { argument: username },
    ]
  git_repository.delete:
    route: DELETE /customize/git-repositories/{id}
    title: Delete a Git repository
  git_repository.test:
    route: POST /customize/git-repositories/{id}/test
    title: Test access to a Git repository
  git_repository.branches:
    route: GET /customize/git-repositories/{id}/branches
    title: List a Git repository's branches
    pick: branches
    paging: unpaged
  git_repository.files:
    route: GET /customize/git-repositories/{id}/files
    title: List the files in a Git repository
    pick: files
    paging: unpaged
  git_repository.replace_all:
    route: POST /git-repositories/sync
    title: Replace the whole list of Git repositories
    kind: destructive
    note: Deletes every repository that is not in the call.

  gitops_sync.list:
    route: GET E/gitops-syncs
    title: List GitOps syncs
    show: [id, name, projectName, branch, autoSync, lastSyncStatus, lastSyncAt, lastSyncError]
    arguments:
      autoSync: { type: boolean }
    offMatters: [autoSync]
  gitops_sync.get:
    route: GET E/gitops-syncs/{syncId}
    title: Get a GitOps sync
  gitops_sync.create:
    route: POST E/gitops-syncs
    title: Create a GitOps sync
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
    uses: [project.list, container.list]
  gitops_sync.update:
    route: PUT E/gitops-syncs/{syncId}
    title: Update a GitOps sync
    show: *syncFields
  gitops_sync.delete:
    route: DELETE E/gitops-syncs/{syncId}
    title: Delete a GitOps sync
  gitops_sync.import:
    route: POST E/gitops-syncs/import
    title: Import several GitOps syncs
    note: Counts the syncs that were saved. gitops_sync.list shows whether their first runs worked.
    uses: [project.list, container.list]
  gitops_sync.run:
    route: POST E/gitops-syncs/{syncId}/sync
    title: Sync a project from Git now
    kind: destructive
    note: Overwrites the project's files and can redeploy it.
    untimed: true
    mayLose: true
    uses: [gitops_sync.get, project.up]
    arguments: { watchSeconds: {} }
  gitops_sync.status:
    route: GET E/gitops-syncs/{syncId}/status
    title: Get a GitOps sync's status
  gitops_sync.files:
    route: GET E/gitops-syncs/{syncId}/files
    title: List the files of a GitOps sync
    pick: files
    paging: unpaged

  gitops_backup.list:
    route: GET E/gitops-syncs/{syncId}/backup/history
    title: List a project's backup commits in Git
    arguments:
      limit: { minimum: 1, description: Commits to return. }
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
    arguments:
      strategy: { enum: [use_arcane, use_repository] }

  image.list:
    route: GET E/images
    title: List images
    arguments:
      inUse: { type: boolean }
      updates: { type: boolean, description: Only those with or without a known update. }
    show: [id, repoTags, size, inUse, updateInfo.hasUpdate]
  image.get:
    route: GET E/images/{imageId}
    title: Inspect an image
  image.counts:
    route: GET E/images/counts
    title: Count images and their size
  image.history:
    route: GET E/images/{name}/history
    title: List an image's layers
    arguments:
      name: &imageName "ID, or a tag with no / in it."
    show: [created, size, createdBy]
  image.attestations:
    route: GET E/images/{name}/attestations
    title: Get an image's attestations (SBOM, provenance)
    arguments:
      name: *imageName
  image.search:
    route: GET E/images/search
    title: Search Docker Hub for images
    required: [term]
  image.pull:
    route: POST E/images/pull
    title: Pull an image
  image.build:
    route: POST E/images/build
    title: Build an image
    arguments:
      contextDir: "A Git URL, or a folder on Arcane's host: build_file paths are below the buildsDirectory setting."
  image.tag:
    route: POST E/images/{name}/tag
    title: Tag an image
    arguments:
      name: *imageName
  image.export:
    route: GET E/images/{name}/export
    title: Save an image as a tar file
    arguments:
      name: *imageName
  image.upload:
    route: POST E/images/upload
    title: Load an image from a tar file
    uploadKind: image
    untimed: true
  image.delete:
    route: DELETE E/images/{imageId}
    title: Delete an image
    arguments:
      force: Also when it has several tags, or a stopped container uses it.
    uses: [image.get, project.list, project_file.get]
  image.prune:
    route: POST E/images/prune
    title: Prune unused images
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
    uses: [container.list, image.list, system.info, project.list, project_file.get]

  image_patch.list:
    route: GET E/images/patches
    title: List past image patches
    paging: database
  image_patch.targets:
    route: GET E/images/patch-targets
    title: List the images that can be patched
  image_patch.create:
    route: POST E/images/{imageId}/patch
    title: Patch an image's vulnerable packages
    reply: activity

  image_update.summary:
    route: GET E/image-updates/summary
    title: Count the images that have an update
  image_update.list:
    route: GET E/image-updates/by-refs
    title: Get stored update results for image names
    required: [imageRefs]
    arguments:
      imageRefs: { type: array, items: { type: string } }
  image_update.release_notes:
    route: GET A/images/updates/releasenotes
    title: Get the release notes of an image's update
    arguments:
      version: The newer version's tag.
  image_update.check_ref:
    route: GET E/image-updates/check
    title: Check an image name for an update
    kind: write
    required: [imageRef]
  image_update.check_by_id:
    route: GET E/image-updates/check/{imageId}
    title: Check an image ID for an update
    kind: write
  image_update.check_batch:
    route: POST E/image-updates/check-batch
    title: Check several images for updates
    untimed: true
  image_update.check_all:
    route: POST E/image-updates/check-all
    title: Check all images for updates
    untimed: true

  job.list:
    route: GET E/jobs
    title: List background jobs
    pick: jobs
    paging: unpaged
    show: [id, name, enabled, schedule, nextRun]
  job.run:
    route: POST E/jobs/{jobId}/run
    title: Run a background job now
    kind: destructive
    note: Some jobs prune, update or restart containers. Before Arcane 2.11 it answers "completed" even if the job failed; later it only starts a run, whose outcome job_history.get gives.
    untimed: true
    check: activity.list
    arguments:
      jobId: From job.list, such as scheduled-prune.
    mayLose: true
    uses: [settings.get, system.prune, updater.run]
  job.restart:
    route: POST E/jobs/{jobId}/restart
    title: Restart a background job's worker
  job.get_schedules:
    route: GET E/job-schedules
    title: Get the schedules of background jobs
  job.update_schedules:
    route: PUT E/job-schedules
    title: Change the schedules of background jobs
    check: job.get_schedules
    note: Each value is a cron expression of six fields, seconds first.

  job_history.list:
    route: GET E/jobs/{jobId}/runs
    title: List a job's runs
    arguments:
      limit: { minimum: 1, description: Runs on a page. }
  job_history.get:
    route: GET E/jobs/{jobId}/runs/{runId}
    title: Get one run of a job
  job_history.acknowledge:
    route: POST E/jobs/{jobId}/runs/{runId}/ack
    title: Acknowledge a job run
  job_history.cancel:
    route: POST E/jobs/{jobId}/runs/{runId}/cancel
    title: Cancel a job run
    lock: none
    kind: destructive
  job_history.resolve:
    route: POST E/jobs/{jobId}/runs/{runId}/resolve
    title: Mark a job run as resolved
    replacedBy: job_history.acknowledge
  job_history.retry:
    route: POST E/jobs/{jobId}/runs/{runId}/retry
    title: Retry a job run
    reply: started
    check: job_history.get
    kind: destructive
    note: Some jobs prune, update or restart containers.
    mayLose: true
    uses: [settings.get, system.prune, updater.run]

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
    arguments:
      label: The phone's name.
  mobile_push.update_device:
    route: PATCH /apns/devices/{id}
    title: Update a phone's push settings
    arguments:
      label: The phone's name.
  mobile_push.delete_device:
    route: DELETE /apns/devices/{id}
    title: Remove a phone from push notifications
  mobile_push.test_device:
    route: POST /apns/devices/{id}/test
    title: Send a test push to a phone

  network.list:
    route: GET E/networks
    title: List networks
    defaults: { sort: name }
    show: [name, driver, scope, inUse]
    arguments:
      inUse: { type: boolean }
  network.get:
    route: GET E/networks/{networkId}
    title: Inspect a network
    omit: [sort, order]
  network.counts:
    route: GET E/networks/counts
    title: Count networks by use
  network.topology:
    route: GET E/networks/topology
    title: Map which containers are on which networks
  network.create:
    route: POST E/networks
    title: Create a network
    defaults: { options: {} }
    uses: [network.list]
  network.connect:
    route: POST E/networks/{networkId}/connect
    title: Connect a container to a network
  network.disconnect:
    route: POST E/networks/{networkId}/disconnect
    title: Disconnect a container from a network
    mayLose: true
    uses: [container.list]
  network.delete:
    route: DELETE E/networks/{networkId}
    title: Delete a network
    uses: [network.list, container.list]
  network.prune:
    route: POST E/networks/prune
    title: Prune unused networks
    lock: environment
    preview: system.prune_preview
    uses: [container.list, network.list, system.info, swarm_service.list]

  notification.list:
    route: GET E/notifications/settings
    title: List notification providers
    show: [provider, enabled]
    hide: [config.customHeaders, config.user, config.topic]
  notification.get:
    route: GET E/notifications/settings/{provider}
    title: Get a notification provider's settings
    hide: [config.customHeaders, config.user, config.topic]
  notification.set:
    route: POST E/notifications/settings
    title: Set up or change a notification provider
    hide: [config.customHeaders, config.user, config.topic]
    arguments:
      config: The provider's own fields, such as webhookUrl for generic.
      provider: Such as discord, email, telegram, slack, ntfy, gotify or generic.
    kind: destructive
    note: Replaces the provider's whole config, so a token that is left out is lost.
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
    required: [apiKey]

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
    note: Arcane also wants the cookie of the browser that began the sign-in; without one, use the device sign-in.
  oidc.begin_device_login:
    route: POST /oidc/device/code
    title: Begin a single sign-on from a device
    reveals: [deviceCode]
    next: [oidc.finish_device_login]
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
    rename: { environmentId: scopeEnvironmentId }
  oidc_mapping.update:
    route: PUT /oidc/role-mappings/{id}
    title: Update a mapping from an SSO group to a role
    rename: { environmentId: scopeEnvironmentId }
    kind: destructive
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
    untimed: true
  podman.kube_play:
    route: POST E/podman/kube/play
    title: Create pods from Kubernetes YAML
    kind: destructive
    when: [{ argument: replace, is: [true] }]
    untimed: true
    check: podman_pod.list
  podman.kube_down:
    route: POST E/podman/kube/down
    title: Remove the pods of a Kubernetes YAML
    kind: destructive
    arguments:
      force: Also deletes the volumes that the YAML made.
    check: podman_pod.list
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
    hide: [secretData]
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
    defaults: { sort: hostPort }
    show: [containerName, hostIp, hostPort, containerPort, protocol]
    uses: []

  project.list:
    route: GET E/projects
    title: List Compose projects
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
    next: [project.runtime, project.compose, project.logs]
    withhold: &filledServices [services, runtimeServices.serviceConfig]
  project.counts:
    route: GET E/projects/counts
    title: Count projects by state
  project.references:
    route: GET E/projects/references
    title: List only the names and IDs of projects
  project.directories:
    route: GET A/projects/directories
    title: List the folders that hold projects
  project.compose:
    route: GET E/projects/{projectId}/compose
    title: Read a project's Compose file and .env
    show: [id, name, composeFileName, composeContent, overrideContent, envContent]
    next: [project.edit_compose, project.set_env]
  project.runtime:
    route: GET E/projects/{projectId}/runtime
    title: Get the state of a project's services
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
    next: [project.redeploy]
    show: [id, name, updateInfo]
    withhold: *filledServices
  project.logs:
    route: SOCKET E/ws/projects/{projectId}/logs
    title: Read or search a project's logs
    uses: [project.compose]
    reply: log_socket
    facts: { joinsLogs: true }
    timedSince: 2.8.0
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
    required: [name, composeContent]
    note: Saves the files. project.up deploys them.
    next: [project.up]
    uses: [project.list, container.list]
  project.update:
    route: PUT E/projects/{projectId}
    title: Rename a project or replace its Compose file or .env
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    lock: project
    uses: [
      project.compose,
      project.runtime,
      project.list,
      project.update,
      project_file.get,
      project_file.update,
      project_file.change,
      container.list,
      image.list,
      volume.sizes,
      volume.list,
      volume_file.list,
      gitops_sync.list,
    ]
    arguments: { dropVariables: {} }
    check: project.compose
    next: [project.up]
    show: [id, name, status, composeFileName, changeId]
    mayLose: true
    whenPlanned: &renames a new name makes Arcane move the project's volumes
  project.set_env:
    title: Set, generate or copy variables in a project's .env
    kind: write
    lock: project
    needs: [project.compose, project.update]
    note: "Values are stored literally: $NAME is not expanded. A generated or copied value is never shown."
    arguments:
      projectId: {}
      variables:
        type: object
        additionalProperties: { type: string }
        description: Names and their new values.
      environmentId: {}
      generate:
        type: array
        items: { type: string }
        description: Names that each get a new random password.
      copy:
        type: object
        description: 'Names, and where each value comes from: {"DB_PASSWORD": {"name": "PW", "projectId": "shop"}}.'
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            name: { type: string, description: The variable to copy. }
            projectId: {
              type: string,
              description: Its .env and then its services are searched. This project if absent.,
            }
            service: { type: string, description: Takes the value that this service is given. }
            containerId: { type: string, description: Takes the value from this container. }
            environmentId: { type: string, description: The host of that project or container. }
    required: [projectId]
    check: project.compose
    next: [project.up]
    mayLose: true
    uses: [container.get]
  project.unset_env:
    title: Remove variables from a project's .env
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
    mayLose: true
  project.edit_compose:
    title: Replace a piece of a project's Compose file
    kind: write
    lock: project
    needs: [project.compose, project.update]
    note: oldText must occur once in the text that project.compose shows; (hidden) keeps that value.
    arguments:
      projectId: {}
      oldText: { type: string, minLength: 1 }
      newText: { type: string }
      environmentId: {}
      replaceAll: {}
    required: [projectId, oldText, newText]
    takesMask: [oldText, newText]
    check: project.compose
    next: [project.up]
    mayLose: true
    whenPlanned: *renames
  project.up:
    route: POST E/projects/{projectId}/up
    title: Deploy or start a project
    onArcane3: { added: [build] }
    kind: destructive
    when: [
      { argument: recreateVolumes, is: [true] },
      { argument: forceRecreate, is: [true] },
      { argument: removeOrphans, is: [true] },
    ]
    lock: project
    uses: [
      project.runtime,
      container.list,
      container.get,
      container.logs,
      project.plan,
      project.update,
      activity.list,
      container.delete,
      network.connect,
      network.delete,
    ]
    check: project.runtime
    argumentSince: { recreateVolumes: 2.7.0 }
    mayLose: true
    arguments: { watchSeconds: {} }
  project.down:
    route: POST E/projects/{projectId}/down
    title: Stop a project and remove its containers
    kind: destructive
    lock: project
    untimed: true
    check: project.runtime
    mayLose: true
    uses: [project.plan]
  project.restart:
    route: POST E/projects/{projectId}/restart
    title: Restart a project
    lock: project
    uses: [
      project.runtime,
      container.list,
      container.get,
      container.logs,
      project.list,
      project.diagnose,
    ]
    untimed: true
    check: project.runtime
    argumentSince: { services: 2.4.0 }
    arguments: { watchSeconds: {} }
  project.redeploy:
    route: POST E/projects/{projectId}/redeploy
    title: "Update a project: pull its images and recreate it"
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
      project.up,
    ]
    reply: progress
    untimed: true
    check: project.runtime
    argumentSince: { recreateVolumes: 2.7.0 }
    mayLose: true
    arguments: { watchSeconds: {} }
  project.update_services:
    route: POST E/projects/{projectId}/update-services
    title: Pull and recreate some of a project's services
    kind: destructive
    lock: project
    untimed: true
    check: project.runtime
    mayLose: true
    uses: [project.up]
    arguments:
      watchSeconds: {}
      services: All if absent. Any other service whose saved definition has changed is recreated too.
  project.pull:
    route: POST E/projects/{projectId}/pull
    title: Pull a project's images
    lock: project
    check: image.list
    next: [project.up]
  project.build:
    route: POST E/projects/{projectId}/build
    title: Build a project's images
    lock: project
    check: image.list
    next: [project.up]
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
    untimed: true
    defaults: { removeFiles: false, removeVolumes: false }
    arguments:
      removeFiles: Also deletes its folder, with the Compose file and .env.
      removeVolumes: Also deletes its volumes and their data.
    mayLose: true
    uses: [project.plan, volume.delete]
  project.list_tags:
    route: GET E/projects/tags
    title: List the tags of all projects
  project.set_tag:
    route: PATCH E/projects/{projectId}/tags
    title: Add or remove a project's tag
  project.diagnose:
    title: Name why a project is broken, with the evidence and a fix
    kind: read
    needs: [container.list]
    uses:
      - project.compose
      - project.runtime
      - project_file.list
      - project_file.get
      - container.get
      - container.logs
      - project.logs
      - container.stats
      - activity.list
      - network.list
      - image.list
      - image.get
      - system.info
      - system.stats
    arguments: { projectId: {}, environmentId: {} }
    required: [projectId]
  project.backup:
    title: Back up all of a project's volumes as one set, with brief downtime
    kind: destructive
    note: Stops the containers that write to them, and starts them again. Bind mounts are left out.
    lock: project
    arguments: { projectId: {}, watchSeconds: {}, environmentId: {} }
    required: [projectId]
    needs: [
      project.compose,
      container.list,
      container.stop,
      container.start,
      volume.list,
      volume_backup.create,
    ]
    uses: [
      project.runtime,
      project_file.get,
      project_file.update,
      project_file.change,
      container.get,
      container.logs,
    ]
    check: project.runtime
  project.restore:
    title: Restore all of a project's volumes from a backup set
    note: Each volume becomes exactly what it was, so newer files go. A safety set is taken first.
    lock: project
    arguments:
      projectId: {}
      backupId:
        type: string
        description: A set from project.backup, or one volume's backup. The latest set if absent, never a safety set.
      watchSeconds: {}
      environmentId: {}
    required: [projectId]
    needs: [project.backup, volume_backup.list, volume_backup.restore]
    check: project.runtime
  project.move:
    title: Move a project and its data to another environment
    kind: destructive
    mayLose: true
    note: Copies its folder, secrets, volumes and image digests, and starts it there. The source is left stopped and whole.
    lock: project
    arguments:
      projectId: {}
      to: { type: string, description: The ID or name of the environment to move to. }
      watchSeconds: {}
      environmentId: {}
    required: [projectId, to]
    needs: [
      environment.list,
      project.compose,
      project.list,
      project.create,
      project.up,
      project.down,
      project.destroy,
      container.list,
      container.get,
      container.create,
      container.stop,
      container.start,
      container.delete,
      image.list,
      image.pull,
      image.upload,
      image.delete,
      network.list,
      volume.list,
      volume.create,
      volume.delete,
      volume_file.download,
    ]
    uses: [
      project.runtime,
      project.update,
      project_file.get,
      project_file.update,
      container.logs,
      image.get,
      image.tag,
      system.info,
      volume.sizes,
      volume_file.list,
    ]
    check: project.runtime
  project.plan:
    title: Show what a deploy of a project would change
    kind: read
    needs: [project.runtime, container.list]
    uses: [
      project.diagnose,
      project.compose,
      project.list,
      project_file.get,
      container.get,
      image.list,
      image.get,
      network.list,
      volume.list,
      volume.sizes,
      volume_file.list,
      settings.get,
    ]
    arguments: { projectId: {}, environmentId: {} }
    required: [projectId]
  project.history:
    title: List the changes to a project's files and images
    kind: read
    needs: [project.compose, project_file.get]
    note: Newest first, each with its diff. Edits made outside this server are not listed.
    arguments: { projectId: {}, environmentId: {} }
    required: [projectId]
  project.clear_history:
    title: Forget a project's history
    kind: destructive
    lock: project
    needs: [project.history, project_file.update]
    arguments: { projectId: {}, environmentId: {} }
    required: [projectId]
    check: project.history
  project.undo:
    title: Put a project's files and images back as they were before a change
    kind: destructive
    mayLose: true
    lock: project
    needs: [project.history, project.update]
    uses: [project.up, container.start]
    note: >-
      Deploys if the change had been deployed, and restores no volume. An undo is a change too, so a second one redoes; to go further back, give changeId.
    arguments:
      projectId: {}
      changeId:
        type: string
        description: From project.history; later changes are undone too. The last if absent.
      watchSeconds: {}
      environmentId: {}
    required: [projectId]
    check: project.history
  project.upgrade:
    title: Upgrade a project with a backup, and roll back if it breaks
    kind: destructive
    mayLose: true
    lock: project
    needs: [
      project.compose,
      project.runtime,
      project.update,
      project.up,
      image.pull,
      image.list,
      container.list,
    ]
    uses: [
      environment.list,
      settings.get,
      container.stop,
      container.start,
      volume_backup.create,
      volume_backup.list,
      volume_backup.delete,
    ]
    arguments:
      projectId: {}
      services: { type: array, items: { type: string }, description: All if absent. }
      images:
        type: object
        additionalProperties: { type: string }
        description: 'Another tag for a service, such as {"db": "17"}.'
      watchSeconds: *watch
      backup: *backup
      rollback: *rollback
      environmentId: {}
    required: [projectId]
    check: project.runtime

  project_file.list:
    route:
      - { route: "GET E/projects/{projectId}/files", pick: directoryFiles }
      - { route: "GET E/projects/{projectId}/workspace", pick: files, folder: $path }
    title: List a project's files
    paging: unpaged
    show: [relativePath, isDirectory, size]
    arguments:
      path: The folder to list. Without it, Arcane 2 lists the whole project and Arcane 3 its root.
    onArcane3: { query: { path: $path|relative }, folder: null }
    note: project.compose shows the Compose file and .env, which this list can leave out.
    uses: []
  project_file.get:
    route:
      - GET E/projects/{projectId}/file
      - GET E/projects/{projectId}/workspace/file
    title: Read a file of a project
    required: [relativePath]
    uses: []
  project_file.download:
    route: GET E/projects/{projectId}/workspace/file/download
    title: Download a file of a project
    required: [relativePath]
    uses: []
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
    kind: destructive
    lock: project
    required: [relativePath, content]
    show: [message, changeId]
    mayLose: true
    whenPlanned: *renames
    uses: &saving [
      project.compose,
      project.runtime,
      project.list,
      project.update,
      project_file.get,
      project_file.update,
      project_file.change,
      container.list,
      image.list,
      volume.sizes,
      volume.list,
      volume_file.list,
      gitops_sync.list,
    ]
  project_file.change:
    route: PUT E/projects/{projectId}/workspace
    title: Create, move, rename or delete a project's files
    show: [message, activityId, changeId]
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
    mayLose: true
    whenPlanned: *renames
    uses: *saving
  project_file.edit:
    title: Replace a piece of a project's file
    kind: write
    lock: project
    needs: [project.compose, project_file.get, project_file.update]
    mayLose: true
    whenPlanned: a new name makes Arcane move the project's volumes
    note: oldText must occur once in the text that project_file.get shows; (hidden) keeps that value.
    arguments:
      projectId: {}
      relativePath: { type: string, minLength: 1 }
      oldText: {}
      newText: {}
      replaceAll: {}
      environmentId: {}
    required: [projectId, relativePath, oldText, newText]
    takesMask: [oldText, newText]
    check: project_file.get

  registry.list:
    route: GET /container-registries
    title: List container registries
    show: [id, url, username, registryType, enabled]
  registry.get:
    route: GET /container-registries/{id}
    title: Get a container registry
  registry.create:
    route: POST /container-registries
    title: Add a container registry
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
    kind: destructive
    when: [
      { argument: token },
      { argument: awsSecretAccessKey },
      { argument: awsAccessKeyId },
      { argument: registryType },
      { argument: url },
      { argument: username },
    ]
  registry.delete:
    route: DELETE /container-registries/{id}
    title: Delete a container registry
  registry.test:
    route: POST /container-registries/{id}/test
    title: Test a registry's credentials
  registry.pull_usage:
    route: GET /container-registries/pull-usage
    title: Get registry pull counts and rate limits
    pick: registries
    paging: unpaged
  registry.repositories:
    route: GET /container-registries/{id}/repositories
    title: List the repositories in a registry
    paging: database
  registry.tags:
    route: GET /container-registries/{id}/tags
    title: List a repository's tags in a registry
    paging: database
  registry.delete_tag:
    route: DELETE /container-registries/{id}/tags
    title: Delete a tag from a registry
    note: Every other tag of the same image goes with it.
  registry.replace_all:
    route: POST /container-registries/sync
    title: Replace the whole list of registries
    kind: destructive
    note: Deletes every registry that is not in the call.

  role.list:
    route: GET /roles
    title: List roles
    show: [id, name, builtIn, assignedUserCount, description]
  role.get:
    route: GET /roles/{id}
    title: Get a role
  role.permissions:
    route: GET /roles/available-permissions
    title: List the permissions that a role can have
    show: [resources.key, resources.scope, resources.actions.permission]
  role.create:
    route: POST /roles
    title: Create a role
  role.update:
    route: PUT /roles/{id}
    title: Update a role
    kind: destructive
    uses: [role.get]
    arguments:
      permissions: Replaces all of its permissions.
  role.delete:
    route: DELETE /roles/{id}
    title: Delete a role
    uses: [role.get]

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
    kind: destructive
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
    defaults: { limit: -1 }
    onArcane3: { pick: settings, paging: unpaged }
    show: [key, value]
  settings.public:
    route: GET E/settings/public
    title: Get the public settings
    credential: caller
    defaults: { limit: -1 }
    onArcane3: { pick: settings, paging: unpaged }
    show: [key, value]
  settings.update:
    route: PUT E/settings
    title: Change settings
    kind: destructive
    note: Settings can lock people out and schedule prunes or updates. An empty value is not sent. Arcane 3 moved some to settings.update_app and settings.update_authentication.
  settings.get_app:
    route: GET /settings
    title: Get the settings that hold for all environments
    pick: settings
    paging: unpaged
    defaults: { limit: -1 }
    show: [key, value]
  settings.update_app:
    route: PATCH /settings
    title: Change the settings that hold for all environments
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
    pick: settings
    paging: unpaged
    defaults: { limit: -1 }
    show: [key, value]
  settings.update_authentication:
    route: PATCH /settings/authentication
    title: Change the sign-in settings
    kind: destructive
    note: These settings can lock people out.
    body: *settingsBody
    arguments: *settingsArguments
    required: [settings]
    check: settings.get_authentication
  settings.categories:
    route: GET /settings/categories
    title: List the settings pages
    show: [id, title, description]
  settings.search:
    route: POST /settings/search
    title: Find a setting by keyword
    kind: read
    show: *foundSettings

  swarm.status:
    route: GET E/swarm/status
    title: Check whether Swarm mode is on
    note: Arcane can say false of a swarm that was made outside it; swarm.info asks Docker.
    next: [swarm.info]
  swarm.info:
    route: GET E/swarm/info
    title: Inspect the swarm
  swarm.init:
    route: POST E/swarm/init
    title: Create a swarm
    kind: destructive
    when: [{ argument: forceNewCluster, is: [true] }]
    arguments:
      autoLockManagers: Counts only with spec.EncryptionConfig.AutoLockManagers.
    check: swarm.info
    defaults: { spec: {} }
  swarm.update:
    route: PUT E/swarm/spec
    title: Update the swarm's settings
    kind: destructive
    note: "Replaces the whole spec, so start from swarm.info: what is left out is reset, autolock too."
    check: swarm.info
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
    mayLose: true
    uses: [swarm_node.list, swarm_service.list, swarm_secret.list, swarm_config.list]
  swarm.join_tokens:
    route: GET E/swarm/join-tokens
    title: Get the swarm's join tokens
    reveals: [worker, manager]
  swarm.rotate_join_tokens:
    route: POST E/swarm/join-tokens/rotate
    title: Rotate the swarm's join tokens
    kind: destructive
    note: With neither argument, rotates both.
    check: swarm.info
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
    show: [id, spec.Name, createdAt, updatedAt]
    hide: [spec.Data]
  swarm_config.get:
    route: GET E/swarm/configs/{configId}
    title: Get a Swarm config
    hide: [spec.Data]
  swarm_config.create:
    route: POST E/swarm/configs
    title: Create a Swarm config
    secretArguments: [spec.Data]
    hide: [spec.Data]
    arguments:
      spec: "Docker's spec: Name, Labels (even if empty) and Data in base64."
  swarm_config.update:
    route: PUT E/swarm/configs/{configId}
    title: Update a Swarm config
    hide: [spec.Data]
    note: Arcane 2.0 always refuses. Create a new config and point the services at it.
  swarm_config.delete:
    route: DELETE E/swarm/configs/{configId}
    title: Delete a Swarm config

  swarm_node.list:
    route: GET E/swarm/nodes
    title: List Swarm nodes
    defaults: { sort: hostname }
    show: [id, hostname, role, status, availability, managerStatus, engineVersion]
  swarm_node.get:
    route: GET E/swarm/nodes/{nodeId}
    title: Inspect a Swarm node
  swarm_node.tasks:
    route: GET E/swarm/nodes/{nodeId}/tasks
    title: List the tasks on a Swarm node
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_node.identity:
    route: GET /swarm/node-identity
    title: Get this host's Swarm node identity
  swarm_node.update:
    route: PATCH E/swarm/nodes/{nodeId}
    title: Drain, activate, label or rename a Swarm node
    kind: destructive
    when: [{ argument: availability, is: [drain] }, { argument: role, is: [worker] }]
    arguments:
      availability: { enum: [active, pause, drain] }
      role: { enum: [manager, worker] }
      labels: Replaces all of its labels.
    whenPlanned: labels leaves out one that the node has
    uses: [swarm_node.list, swarm_node.tasks]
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
    rename: { environmentId: agentEnvironmentId }
  swarm_node.agent_binding_delete:
    route: DELETE E/swarm/nodes/{nodeId}/agent/binding
    title: Unlink a node from its environment
  swarm_node.agent_reconcile:
    route: POST E/swarm/nodes/agents/reconcile
    title: Match nodes to their agents

  swarm_secret.list:
    route: GET E/swarm/secrets
    title: List Swarm secrets
    show: [id, spec.Name, createdAt, updatedAt]
    hide: [spec.Data]
  swarm_secret.get:
    route: GET E/swarm/secrets/{secretId}
    title: Get a Swarm secret's details
    hide: [spec.Data]
  swarm_secret.create:
    route: POST E/swarm/secrets
    title: Create a Swarm secret
    secretArguments: [spec.Data]
    arguments:
      spec: "Docker's spec: Name, Labels (even if empty) and Data in base64."
    hide: [spec.Data]
  swarm_secret.update:
    route: PUT E/swarm/secrets/{secretId}
    title: Update a Swarm secret
    secretArguments: [spec.Data]
    hide: [spec.Data]
    note: Arcane 2.0 always refuses. Create a new secret and point the services at it.
  swarm_secret.delete:
    route: DELETE E/swarm/secrets/{secretId}
    title: Delete a Swarm secret

  swarm_service.list:
    route: GET E/swarm/services
    title: List Swarm services
    defaults: { sort: name }
    show: [name, image, mode, runningReplicas, replicas, stackName]
    next: [swarm_service.tasks, swarm_service.logs]
  swarm_service.get:
    route: GET E/swarm/services/{serviceId}
    title: Inspect a Swarm service
  swarm_service.tasks:
    route: GET E/swarm/services/{serviceId}/tasks
    title: List a Swarm service's tasks
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_service.logs:
    route: SOCKET E/ws/swarm/services/{serviceId}/logs
    title: Read or search a Swarm service's logs
    uses: [swarm_service.get]
    reply: log_socket
    facts: { joinsLogs: true }
  swarm_service.create:
    route: POST E/swarm/services
    title: Create a Swarm service
    uses: [swarm_service.get, swarm_service.list, swarm_service.tasks, swarm_service.logs]
    arguments: { watchSeconds: {} }
  swarm_service.update:
    route: PUT E/swarm/services/{serviceId}
    title: Replace a Swarm service's spec
    check: swarm_service.tasks
    kind: destructive
    arguments:
      spec: The whole spec from swarm_service.get, with Labels and TaskTemplate.ForceUpdate even if empty.
      watchSeconds: {}
    mayLose: true
    uses: [
      swarm_service.get,
      swarm_service.list,
      swarm_service.tasks,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
  swarm_service.scale:
    route: POST E/swarm/services/{serviceId}/scale
    title: Scale a Swarm service
    kind: destructive
    when: [{ argument: replicas, is: [0] }]
    check: swarm_service.tasks
    mayLose: true
    uses: [
      swarm_service.get,
      swarm_service.list,
      swarm_service.tasks,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    arguments: { watchSeconds: {} }
  swarm_service.rollback:
    route: POST E/swarm/services/{serviceId}/rollback
    title: Roll a Swarm service back
    kind: destructive
    note: Swaps the current and the previous spec, so a second rollback brings the bad version back.
    uses: [
      swarm_service.get,
      swarm_service.list,
      swarm_service.tasks,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    check: swarm_service.tasks
    mayLose: true
    arguments: { watchSeconds: {} }
  swarm_service.delete:
    route: DELETE E/swarm/services/{serviceId}
    title: Delete a Swarm service

  swarm_stack.list:
    route: GET E/swarm/stacks
    title: List Swarm stacks
    defaults: { sort: name }
    show: [name, services, updatedAt]
  swarm_stack.get:
    route: GET E/swarm/stacks/{name}
    title: Get a Swarm stack
  swarm_stack.services:
    route: GET E/swarm/stacks/{name}/services
    title: List a Swarm stack's services
    defaults: { sort: name }
    show: [name, image, mode, runningReplicas, replicas, stackName]
    next: [swarm_service.tasks, swarm_service.logs]
  swarm_stack.tasks:
    route: GET E/swarm/stacks/{name}/tasks
    title: List a Swarm stack's tasks
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]
  swarm_stack.source:
    route: GET E/swarm/stacks/{name}/source
    title: Read a Swarm stack's Compose file and .env
    base64: [files.content]
  swarm_stack.render:
    route: POST E/swarm/stacks/config/render
    title: Validate and render a stack's Compose file
    kind: read
  swarm_stack.deploy:
    route: POST E/swarm/stacks
    title: Deploy a Swarm stack
    check: swarm_stack.tasks
    kind: destructive
    when: [{ argument: prune, is: [true] }, { argument: dropVariables, is: [true] }]
    uses: [
      swarm_stack.source,
      swarm_stack.services,
      swarm_stack.tasks,
      swarm_service.get,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    untimed: true
    arguments:
      prune: Removes the services that the new text leaves out.
      files: &stackFiles Replaces the other files that it uses, with their content in base64. They stay if absent.
      dropVariables: {}
      watchSeconds: {}
    whenPlanned: a stack of that name exists
    mayLose: true
  swarm_stack.update:
    route: PUT E/swarm/stacks/{name}/source
    title: Replace a Swarm stack's source
    kind: destructive
    note: From Arcane 2.8 it deploys too, and removes the services left out. Before, it only saves, and swarm_stack.deploy applies it.
    uses: [
      swarm_stack.source,
      swarm_stack.services,
      swarm_stack.tasks,
      swarm_service.get,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    untimed: true
    arguments: { files: *stackFiles, dropVariables: {}, watchSeconds: {} }
    base64: [files.content]
    check: swarm_stack.services
    mayLose: true
  swarm_stack.up:
    route: POST A/swarm/stacks/{name}/up
    title: Deploy a Swarm stack from its saved source
    untimed: true
    kind: destructive
    note: Deploying a saved source can remove the services that it leaves out.
    uses: [swarm_stack.services, swarm_stack.tasks, swarm_service.get, swarm_service.logs]
    arguments: { watchSeconds: {} }
  swarm_stack.down:
    route: POST A/swarm/stacks/{name}/down
    title: Bring a Swarm stack down
    kind: destructive
    untimed: true
  swarm_stack.delete:
    route: DELETE E/swarm/stacks/{name}
    title: Delete a Swarm stack
    uses: [swarm_stack.services, swarm_stack.source, swarm_secret.list, swarm_config.list]
    facts:
      partlyGone: Arcane also says this when it has removed the services and then misses one of the stack's other parts.

  swarm_task.list:
    route: GET E/swarm/tasks
    title: List all Swarm tasks
    show: [serviceName, slot, image, desiredState, currentState, nodeName, updatedAt, error]

  system.info:
    route: GET E/system/docker/info
    title: Get the Docker host's information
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
    note: Before Arcane 2.10 it can fail on a healthy host; system.info is a surer check.
    facts:
      misleads:
        arcane_error: "Before Arcane 2.10 a healthy host can give this too: check with system.info."
  system.stats:
    route: SOCKET E/ws/system/stats
    title: Get the host's CPU, memory and disk use
    reply: system_stats
  system.disk_usage:
    route: GET A/system/df
    title: Get the disk space that a prune would free
  system.prune_preview:
    title: Preview what a prune would remove
    kind: read
    needs: [container.list, image.list, volume.list, network.list]
    uses: [volume.sizes, system.info, swarm_service.list, project.list, project_file.get]
    note: With no modes, previews a full clean-up.
    argumentsOf: system.prune
    next: [system.prune]
  system.prune:
    route: POST E/system/prune
    title: Prune containers, images, volumes, networks and build cache
    lock: environment
    preview: system.prune_preview
    uses: [
      container.list,
      image.list,
      volume.list,
      network.list,
      volume.sizes,
      activity.get,
      system.info,
      swarm_service.list,
      volume.delete,
      project.list,
      project_file.get,
    ]
    reply: activity
    note: A part that is left out is not pruned. Arcane's volume backups stay, unless acceptLoss names their volume.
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
    mayLose: true
  system.convert_run_command:
    route: POST E/system/convert
    title: Convert a docker run command to Compose
    kind: read
    next: [project.create]
    note: Names each flag that Compose can't keep. A secret becomes a variable to set in .env.
    neverSent: true
    uses: [network.list]
  system.check_upgrade:
    route: GET E/system/upgrade/check
    title: Check whether Arcane can upgrade itself
  system.upgrade:
    route: POST E/system/upgrade
    title: Upgrade Arcane on one environment
    kind: destructive
    check: environment.version
  system.upgrade_progress:
    route: GET A/system/upgrade/progress
    title: Listen to the progress of an upgrade
    reply: feed
    defaults: { followSeconds: 5 }
  system.upgrade_all:
    route: POST E/system/upgrade/all
    title: Upgrade Arcane on every environment
    kind: destructive
    check: system.upgrade_all_status
    arguments:
      environmentIds: Only these; all of them if absent.
  system.upgrade_all_status:
    route: GET E/system/upgrade/all/status
    title: Get the progress of an upgrade of every environment

  system_backup.list:
    route: GET /backups
    title: List backups of Arcane itself
    paging: database
  system_backup.history:
    route: GET /backups/history
    title: List all backups, of Arcane and of volumes
    paging: database
  system_backup.environment_history:
    route: GET A/backups/history
    title: List one environment's backups
    paging: database
  system_backup.create:
    route: POST /backups
    title: Back up Arcane itself
    omit: [id]
    untimed: true
  system_backup.delete:
    route: DELETE /backups/{id}
    title: Delete a backup of Arcane
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.files:
    route: POST /backups/{id}/files/browse
    title: List the files in a backup of Arcane
    kind: read
    paging: database
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.restore:
    route: POST /backups/{id}/restore
    title: Restore Arcane from a backup
    reply: started
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.restore_files:
    route: POST /backups/{id}/restore-files
    title: Restore chosen files from a backup of Arcane
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
  system_backup.copy_to_s3:
    route: POST /backups/{id}/upload
    title: Copy a backup of Arcane to S3
    untimed: true
    onArcane3: { rename: { backupId: id }, fixed: { environmentId: "0" } }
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
    check: system_backup.get_policies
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
    check: system_backup.get_volume_policies
  system_backup.volume_options:
    route: GET /backups/volumes/options
    title: List the volumes that a schedule can cover
  system_backup.run_volumes:
    route: POST /backups/volumes/run
    title: Back up many volumes now
    untimed: true

  template.list:
    route: GET /templates
    title: List Compose templates
    show: [id, name, description, isRemote]
    next: [template.content]
  template.get:
    route: GET /templates/{id}
    title: Get a template
  template.content:
    route: GET /templates/{id}/content
    title: Read a template's Compose file and variables
    show: [template.name, content, envContent, services]
  template.create:
    route: POST /templates
    title: Create a template
    defaults: { description: "", envContent: "" }
  template.update:
    route: PUT /templates/{id}
    title: Update a template
    kind: destructive
    when: [{ argument: dropVariables, is: [true] }]
    uses: [template.content]
    arguments: { dropVariables: {} }
    optional: [envContent]
    whenPlanned: it overwrites a hidden value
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
    check: template.get_default
    kind: destructive
    note: Replaces both texts. Arcane keeps no copy of the old ones.
  template.get_variables:
    route: GET E/templates/variables
    title: Get the global .env variables (older Arcane)
  template.set_variables:
    route: PUT E/templates/variables
    title: Replace the global .env variables (older Arcane)
    kind: destructive
    check: template.get_variables
    mayLose: true
    uses: [template.get_variables]

  template_registry.list:
    route: GET /templates/registries
    title: List template registries
  template_registry.fetch:
    route: GET /templates/fetch
    title: Fetch a template registry's index from a URL
    fetchesUrl: true
    facts:
      misleads:
        arcane_error: Arcane fetches only from public hosts, and wants the URL of the index's JSON.
  template_registry.create:
    route: POST /templates/registries
    title: Add a template registry
    defaults: { description: "", enabled: true }
    note: With no description, Arcane fetches the URL for one, from public hosts only.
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
    fixed: { limit: 1000 }
    show: [startTime, resourceType, resourceName, status, updateApplied, error]
  updater.check_project:
    route: POST E/updater/projects/{projectId}/check
    title: Check a project's images for updates
    check: project.updates
  updater.run:
    route: POST E/updater/run
    title: Apply all pending image updates
    kind: destructive
    when: [{ argument: dryRun, is: [false, null] }]
    confirmNote:
      text: Containers that opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting) and have a pending update are recreated too, with or without resourceIds; pass automatic=true to leave them alone.
      when: [{ argument: dryRun, is: [false, null] }, { argument: automatic, is: [false, null] }]
    untimed: true
    arguments:
      dryRun: Only reports what would be updated.
      automatic: Leaves alone the containers that opted out of updates.
      watchSeconds: {}
    argumentSince: { resourceIds: 2.4.0, type: 2.4.0, automatic: 2.17.1 }
    check: updater.history
    mayLose: true
    uses: *recreating
    note: Deletes the old images, and puts nothing back. fleet.upgrade does both safely.
  updater.container_update:
    route: POST E/containers/{containerId}/update
    title: Update a container to its newest image
    kind: destructive
    note: Deletes the old image, and puts nothing back. project.upgrade does both safely.
    confirmNote:
      text: The container is updated even if it opted out of updates (label com.getarcaneapp.arcane.updater=false or the autoUpdateExcludedContainers setting).
    untimed: true
    check: container.list
    omit: [async]
    arguments:
      containerId: {}
      watchSeconds: {}
    mayLose: true
    uses: *recreating

  upload.get:
    route: GET E/uploads/{kind}/{uploadId}
    title: Get an unfinished upload
    arguments:
      kind: { enum: [image, volume-backup, build-workspace] }
  upload.delete:
    route: DELETE E/uploads/{kind}/{uploadId}
    title: Discard an unfinished upload
    arguments:
      kind: { enum: [image, volume-backup, build-workspace] }

  user.list:
    route: GET /users
    title: List users
    show: [id, username, displayName, email, isGlobalAdmin]
  user.get:
    route: GET /users/{userId}
    title: Get a user
    show: [id, username, displayName, email, isGlobalAdmin, roleAssignments, requiresPasswordChange]
  user.create:
    route: POST /users
    title: Create a user
    onArcane3: { omit: [fontSize, preferences] }
  user.update:
    route: PUT /users/{userId}
    title: Update a user or reset their password
    onArcane3: { omit: [fontSize, preferences] }
    kind: destructive
    when: [{ argument: password }, { argument: username }]
  user.delete:
    route: DELETE /users/{userId}
    title: Delete a user
    mayLose: true
    uses: [account.get, api_key.list]
  user.avatar:
    route: GET /users/{userId}/avatar
    title: Download a user's avatar
  user.get_roles:
    route: GET /users/{userId}/role-assignments
    title: List a user's roles
    uses: [user.get]
  user.set_roles:
    route: PUT /users/{userId}/role-assignments
    title: Replace a user's roles
    kind: destructive
    note: Replaces every role that was assigned by hand.
    check: user.get_roles
    uses: [user.get, account.get]

  variable.list:
    route: GET /variables
    title: List global variables
    show: [id, key, value, isSecret, allEnvironments]
  variable.create:
    route: POST /variables
    title: Create a global variable
    offMatters: [injectIntoContainers]
    secretArguments: [value]
  variable.update:
    route: PUT /variables/{id}
    title: Update a global variable
    offMatters: [injectIntoContainers]
    secretArguments: [value]
    kind: destructive
    when: [{ argument: value }, { argument: key }, { argument: isSecret, is: [false] }]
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
    defaults: { sort: name }
    show: [name, driver, inUse, createdAt]
    next: [volume.sizes, volume.usage, volume_file.list]
    arguments:
      inUse: { type: boolean }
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
    uses: [container.list]
  volume.create:
    route: POST E/volumes
    title: Create a volume
    onArcane3: { rename: { options: driverOpts } }
    uses: [volume.get]
  volume.rename:
    route: POST E/volumes/{volumeName}/rename
    title: Rename a volume
    kind: destructive
    note: Copies the data to a new volume and deletes the old one.
    lock: volume
    untimed: true
    check: volume.list
  volume.delete:
    route: DELETE E/volumes/{volumeName}
    title: Delete a volume
    lock: volume
    mayLose: true
    uses: [volume.list, volume.get]
  volume.prune:
    route: POST E/volumes/prune
    title: Prune unused volumes
    lock: environment
    preview: system.prune_preview
    untimed: true
    mayLose: true
    note: Takes only anonymous volumes. For named ones, use system.prune with volume mode `all`.
    uses: [container.list, volume.list, volume.sizes, system.info, volume.delete]

  volume_backup.list:
    route: GET E/volumes/{volumeName}/backups
    title: List a volume's backups
    defaults: { sort: createdAt, order: desc }
    show: [id, createdAt, size, status, kind, set]
    next: [volume_backup.files, volume_backup.restore]
    uses: [volume.get, activity.list, container.list, project.list, project_file.get]
  volume_backup.create:
    route: POST E/volumes/{volumeName}/backups
    title: Back up a volume
    lock: volume
    needs: [volume.get]
    uses: [volume_backup.list, container.list]
    untimed: true
    kind: destructive
    when: [{ argument: policyId }]
    confirmNote:
      text: The policy's retention deletes older backups, and it may stop containers.
      when: [{ argument: policyId }]
    arguments:
      destination: local, s3 or local_s3.
      policyId: Backs up as this schedule does, which also deletes backups past its retention.
    argumentSince: { destination: 2.9.0, policyId: 2.9.0, s3DestinationId: 2.9.0 }
  volume_backup.files:
    route: GET E/volumes/backups/{backupId}/files
    title: List all the files in a volume backup
    note: An empty entry is the volume's root.
  volume_backup.browse:
    route: GET E/volumes/backups/{backupId}/files/browse
    title: List one folder of a volume backup
    paging: database
  volume_backup.has_path:
    route: GET E/volumes/backups/{backupId}/has-path
    title: Check whether a backup holds a path
    required: [path]
  volume_backup.download:
    route: GET E/volumes/backups/{backupId}/download
    title: Download a volume backup
  volume_backup.restore:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore
    title: Restore a volume from a backup
    note: Overwrites every backed-up file. Files made after the backup stay, but a snapshot of Arcane 2.9 or later deletes them.
    lock: volume
    needs: [volume.get, volume_backup.files, volume_backup.restore_files]
    uses: [
      volume_backup.list,
      volume_file.list,
      container.list,
      volume_backup.download,
      volume_backup.create,
      volume_backup.delete,
      volume.create,
      volume.delete,
      container.create,
      container.get,
      container.logs,
      container.delete,
      image.list,
      image.upload,
      image.delete,
      system.info,
    ]
    check: volume_file.list
    untimed: true
  volume_backup.restore_files:
    route: POST E/volumes/{volumeName}/backups/{backupId}/restore-files
    title: Restore chosen files from a volume backup
    lock: volume
    untimed: true
    check: volume_file.list
    uses: [
      volume.get,
      volume_backup.list,
      volume_backup.files,
      volume_backup.has_path,
      container.list,
    ]
  volume_backup.upload:
    route: POST E/volumes/{volumeName}/backups/upload
    title: Restore a volume from an uploaded archive
    kind: destructive
    lock: volume
    uploadKind: volume-backup
    note: Replaces all that the volume holds. Refused before Arcane 3.0, where it would only empty the volume.
    untimed: true
    needs: [volume.get]
    uses: [volume_backup.list, container.list, environment.version]
  volume_backup.copy_to_s3:
    route: POST E/volumes/backups/{backupId}/upload
    title: Copy a volume backup to S3
    untimed: true
    check: volume_backup.list
  volume_backup.discover:
    route: POST E/volumes/backups/discover
    title: Find volume backups in S3
    check: volume_backup.list
  volume_backup.delete:
    route: DELETE E/volumes/backups/{backupId}
    title: Delete a volume backup
    check: volume_backup.list
  volume_backup.get_policies:
    route: GET E/volumes/{volumeName}/backup-policy
    title: Get a volume's backup schedules
  volume_backup.set_policies:
    route: PUT E/volumes/{volumeName}/backup-policy
    title: Replace a volume's backup schedules
    kind: destructive
    note: Schedules left out are removed, and a lower retention deletes older backups.
    check: volume_backup.get_policies
    uses: [volume.get]

  volume_file.list:
    route:
      - GET E/volumes/{volumeName}/browse
      - route: GET E/volumes/{volumeName}/workspace
        pick: files
        paging: unpaged
        folder: $path
    title: List the files in a volume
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
    required: [path]
    ignorable: [maxBytes]
    base64: [content]
    plainWith: relativePath
    uses: []
  volume_file.download:
    route:
      - GET E/volumes/{volumeName}/browse/download
      - route: GET E/volumes/{volumeName}/workspace/file/download
        query: { relativePath: $path|relative }
    title: Download a file from a volume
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
    kind: destructive
    note: Before Arcane 2.8 it overwrites a file of the same name. Later it takes only a new text file.
    lock: volume
    defaults: { path: / }
    show: &withoutTree [message, activityId]
    arguments:
      path: The folder to put it in.
    untimed: true
    uses: [volume.get]
  volume_file.create_folder:
    route:
      - POST E/volumes/{volumeName}/browse/mkdir
      - { route: "PUT E/volumes/{volumeName}/workspace", body: *createFolder }
    title: Create a folder in a volume
    show: *withoutTree
    lock: volume
    required: [path]
    uses: [volume.get]
  volume_file.delete:
    route:
      - DELETE E/volumes/{volumeName}/browse
      - { route: "PUT E/volumes/{volumeName}/workspace", body: *deletePath }
    title: Delete a file or folder in a volume
    show: *withoutTree
    lock: volume
    required: [path]
    uses: [volume.get, volume_file.list]
  volume_file.change:
    route: PUT E/volumes/{volumeName}/workspace
    title: Edit, move or rename files in a volume
    show: *withoutTree
    kind: destructive
    lock: volume
    body: *changeFile
    arguments: *changeFileArguments
    required: [operation, relativePath]
    uses: [volume.get]
  volume_file.edit:
    title: Replace a piece of a file in a volume
    kind: write
    lock: volume
    needs: &savesVolumeFile [
      volume_file.get,
      volume_file.upload,
      volume.create,
      volume.delete,
      container.create,
      container.get,
      container.delete,
    ]
    uses: &readsForSaving [volume.get, image.list, container.logs]
    mayLose: true
    note: oldText must occur once in the text that volume_file.get shows; (hidden) keeps that value.
    arguments:
      volumeName: { type: string, minLength: 1 }
      path: { type: string, minLength: 1 }
      oldText: {}
      newText: {}
      replaceAll: {}
      environmentId: {}
    required: [volumeName, path, oldText, newText]
    takesMask: [oldText, newText]
    check: volume_file.get
  volume_file.write:
    title: Write text to a file in a volume
    kind: write
    lock: volume
    needs: *savesVolumeFile
    uses: *readsForSaving
    mayLose: true
    whenPlanned: the file exists and is not empty
    note: Needs no local file. To change a part of a file, use volume_file.edit.
    arguments:
      volumeName: { type: string, minLength: 1 }
      path: { type: string, minLength: 1, description: "The file, in a folder that exists." }
      content: { type: string, description: The whole text. }
      environmentId: {}
    required: [volumeName, path, content]
    check: volume_file.get

  vulnerability.list:
    route: GET E/vulnerabilities/all
    title: List vulnerabilities across all images
    paging: database
    show: [vulnerabilityId, severity, imageName, pkgName, installedVersion, fixedVersion]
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
    check: vulnerability.image_summary
    reply: activity
  vulnerability.get_scan:
    route: GET E/images/{imageId}/vulnerabilities
    title: Get an image's whole scan result
    note: The counts hold only when status is completed.
    arguments:
      imageId: The full ID.
  vulnerability.list_for_image:
    route: GET E/images/{imageId}/vulnerabilities/list
    title: List one image's vulnerabilities
    paging: database
    show: [vulnerabilityId, severity, pkgName, installedVersion, fixedVersion]
    arguments:
      imageId: The full ID.
  vulnerability.image_summary:
    route: GET E/images/{imageId}/vulnerabilities/summary
    title: Count one image's vulnerabilities by severity
    note: The counts hold only when status is completed.
    arguments:
      imageId: The full ID.
  vulnerability.image_summaries:
    route: POST E/images/vulnerabilities/summaries
    title: Count the vulnerabilities of several images
    kind: read
  vulnerability.list_ignored:
    route: GET E/vulnerabilities/ignored
    title: List ignored vulnerabilities
    show: [id, vulnerabilityId, pkgName, installedVersion, imageId, reason]
  vulnerability.ignore:
    route: POST E/vulnerabilities/ignore
    title: Ignore a vulnerability
    check: vulnerability.list_ignored
    arguments:
      installedVersion: As listed. With another one, the finding is not ignored.
      imageId: The full ID.
    note: Give installedVersion too.
  vulnerability.unignore:
    route: DELETE E/vulnerabilities/ignore/{ignoreId}
    title: Stop ignoring a vulnerability
    check: vulnerability.list_ignored
  vulnerability.ignore_matching:
    route: POST E/vulnerabilities/ignore/bulk
    title: Ignore every vulnerability that matches a filter
    check: vulnerability.list_ignored
  vulnerability.unignore_matching:
    route: POST E/vulnerabilities/unignore/bulk
    title: Stop ignoring every vulnerability that matches a filter
    kind: destructive
    check: vulnerability.list_ignored

  webhook.list:
    route: GET E/webhooks
    title: List webhooks
    show: [id, name, targetType, targetName, actionType, enabled, lastTriggeredAt]
  webhook.create:
    route: POST E/webhooks
    title: Create a webhook
    reveals: [token]
    arguments:
      targetId: The target's ID, not its name. The updater needs none.
      targetType: { enum: [container, project, updater, gitops] }
      actionType: { enum: [update, start, stop, restart, redeploy, up, down, run, sync] }
    defaults: { targetId: "" }
    kind: destructive
    when: [{ argument: actionType, is: [down, redeploy, update, run, sync] }]
    confirmNote:
      text: Whoever holds the webhook's token can run this action at any time, with no approval.
  webhook.update:
    route: PATCH E/webhooks/{webhookId}
    title: Turn a webhook on or off
    onArcane3: { omit: [name, actionType, targetType, targetId] }
  webhook.delete:
    route: DELETE E/webhooks/{webhookId}
    title: Delete a webhook

  api.operations:
    title: List this Arcane's operations that the catalog lacks
    kind: read
    needs: []
    note: For an Arcane newer than the catalog. The texts are its own document's.
    arguments:
      query: {
        type: string,
        maxLength: 1000,
        description: "Words, or an operationId for its whole schema.",
      }
      start: {}
      limit: { description: "Items to return, up to 100." }
  api.call:
    title: Run an operation from api.operations
    kind: destructive
    uncatalogued: true
    note: Has no plan, no check and no undo. Refuses a route that the catalog has.
    arguments:
      operationId: { type: string, minLength: 1, description: As api.operations gives it. }
      params: { type: object, description: "Its path, query and body fields, by name." }
      start: { description: Items of a list to skip. }
      environmentId: {}
    required: [operationId]
    check: activity.list
    next: []
