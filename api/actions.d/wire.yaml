parameters:
  grep: {
    type: array,
    items: { type: string },
    description: "Keeps the lines with this plain text, or with any in a list.",
  }

phraseLists: [grep]

reasons:
  bad_document: Arcane's OpenAPI document is missing, too large or malformed.
  catalogued_route: api.call was asked for a route that the catalog has or leaves out.
  unsupported_operation: api.call can't send that kind of operation.
  command_failed: The command ended with another exit code than 0.
  command_timeout: The command passed its time limit, and was interrupted.
  no_shell: The container has no /bin/sh.
  not_running: The container is not running.

actions:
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
  project.logs:
    facts: { joinsLogs: true }
    timedSince: 2.8.0
  swarm_service.logs:
    facts: { joinsLogs: true }
  swarm_stack.delete:
    facts:
      partlyGone: Arcane also says this when it has removed the services and then misses one of the stack's other parts.
  build_file.download:
    facts:
      misleads:
        incomplete_reply: "If it fails again, this Arcane's route is broken: read the file with build_file.get."
  system.health:
    facts:
      misleads:
        arcane_error: "Before Arcane 2.10 a healthy host can give this too: check with system.info."
  template_registry.fetch:
    facts:
      misleads:
        arcane_error: Arcane fetches only from public hosts, and wants the URL of the index's JSON.
