reasons:
  not_undoable: The history has no such change, or not enough to put it back.
  protected_path: The path is in the project's history, which file actions neither show nor edit.
  unusable_history: The project's history file is damaged, too large or of a later version.
  rolled_back: An upgrade broke a service, and the old images were put back.
  upgrade_failed: An upgrade could not be made, or could not be taken back.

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
  project.undo:
    title: Put a project's files and images back as they were before a change
    kind: destructive
    mayLose: true
    lock: project
    needs: [project.history, project.update]
    uses: [project.up, container.start]
    note: >-
      Deploys if the change had been deployed, and restores no volume. An undo is a change too, so
      a second one redoes; to go further back, give changeId.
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
      watchSeconds: &watch { description: How long the services must stay up; 60 if absent. }
      backup: &backup
        type: boolean
        description: If absent, volumes of 1 GiB or less are backed up; true takes all, false none.
      rollback: &rollback { type: boolean, description: false leaves a failed upgrade in place. }
      environmentId: {}
    required: [projectId]
    check: project.runtime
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
      watchSeconds: *watch
      backup: *backup
      rollback: *rollback
    check: fleet.updates
