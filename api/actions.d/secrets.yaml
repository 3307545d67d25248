parameters:
  oldText: { type: string, minLength: 1 }
  newText: { type: string }
  replaceAll: { type: boolean, description: Replaces every match of oldText. }

reasons:
  exposes_secret: The change would show a hidden value.
  unreadable_file: The file is binary or not UTF-8, or Compose can't read it.

actions:
  project.set_env:
    title: Set, generate or copy variables in a project's .env
    note: "Values are stored literally: $NAME is not expanded. A generated or copied value is never shown."
    uses: [container.get]
    arguments:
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
  project.edit_compose:
    arguments: { replaceAll: {} }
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

  # These could be made to give a part of a secret, by `maxBytes` or by `search`.
  volume_file.get: { uses: [] }
  build_file.get: { uses: [] }
  activity.list: { uses: [] }
  build.list: { uses: [] }
  event.list: { uses: [] }
  event.list_for_environment: { uses: [] }
  git_repository.list: { uses: [] }
