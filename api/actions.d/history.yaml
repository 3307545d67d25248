reasons:
  not_undoable: The history has no such change, or not enough to put it back.
  protected_path: The path is in the project's history, which file actions neither show nor edit.
  unusable_history: The project's history file is damaged, too large or of a later version.

actions:
  project.update:
    mayLose: true
    whenPlanned: &renames a new name makes Arcane move the project's volumes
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
      gitops_sync.list,
    ]
    show: [id, name, status, composeFileName, changeId]
  project.set_env: { mayLose: true }
  project.unset_env: { mayLose: true }
  project.edit_compose: { mayLose: true, whenPlanned: *renames }
  project_file.list: { uses: [] }
  project_file.get: { uses: [] }
  project_file.download: { uses: [] }
  project_file.update:
    mayLose: true
    whenPlanned: *renames
    uses: *saving
    show: [message, changeId]
  project_file.change:
    mayLose: true
    whenPlanned: *renames
    uses: *saving
    show: [message, activityId, changeId]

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
