reasons:
  not_removed: Arcane reported success, but something is still there.
  nothing_to_start: The call would start no container.
  would_fail: The deploy is sure to fail, so it was not begun.

actions:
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
  project.create:
    uses: [container.list]
  project.up:
    mayLose: true
    uses: [
      project.plan,
      project.update,
      activity.list,
      container.delete,
      network.connect,
      network.delete,
    ]
    arguments: { watchSeconds: {} }
  project.redeploy:
    mayLose: true
    uses: [project.up]
    arguments: { watchSeconds: {} }
  project.update_services:
    mayLose: true
    uses: [project.up]
    arguments:
      watchSeconds: {}
      services: All if absent. Any other service whose saved definition has changed is recreated too.
  project.restart:
    uses: [project.list, project.diagnose]
    arguments: { watchSeconds: {} }
  project.down:
    mayLose: true
    uses: [project.plan]
  project.destroy:
    mayLose: true
    uses: [project.plan, volume.delete]
  gitops_sync.create:
    uses: [project.list, container.list]
  gitops_sync.import:
    uses: [project.list, container.list]
  gitops_sync.run:
    mayLose: true
    uses: [gitops_sync.get, project.up]
    arguments: { watchSeconds: {} }
