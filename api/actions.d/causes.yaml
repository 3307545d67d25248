actions:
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
  container.diagnose:
    uses: [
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
