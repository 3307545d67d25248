reasons:
  damaged_archive: The backup's archive is cut short or corrupt.
  helper_failed: A helper container could not pack or unpack a volume.
  nothing_to_back_up: The project has no volume.

actions:
  project.backup:
    title: Back up all of a project's volumes as one set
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
    ]
    check: project.runtime
  system.convert_run_command:
    note: Names each flag that Compose can't keep. A secret becomes a variable to set in .env.
    neverSent: true
    uses: [network.list]
  volume_backup.list:
    show: [id, createdAt, size, status, kind, set]
    uses: [volume.get, activity.list, container.list, project.list, project_file.get]
  volume_backup.create:
    kind: destructive
    when: [{ argument: policyId }]
    confirmNote:
      text: The policy's retention deletes older backups, and it may stop containers.
      when: [{ argument: policyId }]
    arguments:
      destination: local, s3 or local_s3.
      policyId: Backs up as this schedule does, which also deletes backups past its retention.
    argumentSince: { destination: 2.9.0, policyId: 2.9.0, s3DestinationId: 2.9.0 }
  volume_backup.restore:
    note: Overwrites every backed-up file. Files made after the backup stay, but a snapshot of Arcane 2.9 or later deletes them.
    neverSent: null
    untimed: true
    uses: [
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
  volume_backup.restore_files:
    uses: [
      volume.get,
      volume_backup.list,
      volume_backup.files,
      volume_backup.has_path,
      container.list,
    ]
  volume_backup.upload:
    refused: null
    note: Replaces all that the volume holds. Refused before Arcane 3.0, where it would only empty the volume.
    untimed: true
    needs: [volume.get]
    uses: [volume_backup.list, container.list, environment.version]
  volume_backup.set_policies:
    uses: [volume.get]
  volume_file.change:
    uses: [volume.get]
  volume_file.create_folder:
    uses: [volume.get]
  volume_file.delete:
    uses: [volume.get, volume_file.list]
  volume_file.upload:
    uses: [volume.get]
