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
