parameters:
  environments:
    type: array
    minItems: 1
    items: { type: string }
    description: Names or IDs; every environment if absent.

actions:
  fleet.overview:
    uses: [activity.list, project_file.get]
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
