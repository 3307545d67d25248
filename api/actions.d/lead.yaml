reasons:
  job_off: The job is turned off, and would do nothing.
  not_up_yet: What was started has neither come up nor failed.

actions:
  port.list:
    uses: []
  account.change_password:
    kind: destructive
  api_key.update:
    kind: destructive
    when: [{ argument: expiresAt }, { argument: permissions }]
    mayLose: true
    uses: [api_key.get]
  api_key.delete:
    mayLose: true
    uses: [api_key.get]
  account.delete_api_key:
    mayLose: true
    uses: [account.list_api_keys]
  environment.update:
    uses: [system.info]
  federated_credential.update:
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
  git_repository.update:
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
  oidc_mapping.update:
    kind: destructive
  registry.update:
    kind: destructive
    when: [
      { argument: token },
      { argument: awsSecretAccessKey },
      { argument: awsAccessKeyId },
      { argument: registryType },
      { argument: url },
      { argument: username },
    ]
  role.update:
    kind: destructive
    uses: [role.get]
    arguments:
      permissions: Replaces all of its permissions.
  s3_destination.update:
    kind: destructive
  template.set_default:
    kind: destructive
    note: Replaces both texts. Arcane keeps no copy of the old ones.
  user.update:
    kind: destructive
    when: [{ argument: password }, { argument: username }]
  user.delete:
    mayLose: true
    uses: [account.get, api_key.list]
  role.delete:
    uses: [role.get]
  environment.delete:
    confirmNote:
      text: Its containers keep running. Arcane forgets the agent's token, and its Git syncs stop.
  template.set_variables:
    mayLose: true
    uses: [template.get_variables]
  user.set_roles:
    uses: [account.get]
  variable.update:
    kind: destructive
    when: [{ argument: value }, { argument: key }, { argument: isSecret, is: [false] }]
  webhook.create:
    kind: destructive
    when: [{ argument: actionType, is: [down, redeploy, update, run, sync] }]
    confirmNote:
      text: Whoever holds the webhook's token can run this action at any time, with no approval.

  volume.create:
    note: null
    uses: [volume.get]
  volume.delete:
    mayLose: true
    uses: [volume.list, volume.get]
  volume.usage:
    uses: [container.list]
  network.create:
    uses: [network.list]
  network.delete:
    uses: [network.list, container.list]

  system.prune:
    mayLose: true
    uses: [system.info, swarm_service.list, volume.delete, project.list, project_file.get]
    note: A part that is left out is not pruned. Arcane's volume backups stay, unless acceptLoss names their volume.
  volume.prune:
    mayLose: true
    note: Takes only anonymous volumes. For named ones, use system.prune with volume mode `all`.
    uses: [container.list, volume.list, volume.sizes, system.info, volume.delete]
  image.prune:
    uses: [container.list, image.list, system.info, project.list, project_file.get]
  system.prune_preview:
    uses: [project.list, project_file.get]
  image.delete:
    uses: [image.get, project.list, project_file.get]
  template.update:
    whenPlanned: it overwrites a hidden value
  network.prune:
    uses: [container.list, network.list, system.info, swarm_service.list]

  job.run: &backgroundJob
    mayLose: true
    uses: [settings.get, system.prune, updater.run]
  job_history.retry: *backgroundJob

  swarm.leave:
    mayLose: true
    uses: [swarm_node.list, swarm_service.list, swarm_secret.list, swarm_config.list]
  swarm_node.update:
    whenPlanned: labels leaves out one that the node has
    uses: [swarm_node.list, swarm_node.tasks]
  swarm_stack.delete:
    uses: [swarm_stack.services, swarm_stack.source, swarm_secret.list, swarm_config.list]
  swarm_service.create:
    note: null
    uses: [swarm_service.get, swarm_service.list, swarm_service.tasks, swarm_service.logs]
    arguments: { watchSeconds: {} }
  swarm_service.update:
    note: null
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
  swarm_service.scale:
    note: null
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
    mayLose: true
    uses: [swarm_service.logs, container.list, volume.sizes, volume_file.list]
    arguments: { watchSeconds: {} }
  swarm_stack.deploy:
    note: null
    whenPlanned: a stack of that name exists
    mayLose: true
    uses: [
      swarm_stack.services,
      swarm_stack.tasks,
      swarm_service.get,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    arguments:
      watchSeconds: {}
      files: &stackFiles Replaces the other files that it uses, with their content in base64. They stay if absent.
  swarm_stack.update:
    mayLose: true
    uses: [
      swarm_stack.services,
      swarm_stack.tasks,
      swarm_service.get,
      swarm_service.logs,
      container.list,
      volume.sizes,
      volume_file.list,
    ]
    arguments: { watchSeconds: {}, files: *stackFiles }
  swarm_stack.up:
    uses: [swarm_stack.services, swarm_stack.tasks, swarm_service.get, swarm_service.logs]
    arguments: { watchSeconds: {} }

  container.create:
    note: null
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.start:
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.restart:
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.unpause:
    uses: [container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.start_all:
    uses: [container.start, container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.start_stopped:
    uses: [container.start, container.list, container.get, container.logs]
    arguments: { watchSeconds: {} }
  container.stop:
    mayLose: true
    uses: [container.list, container.get]
  container.kill:
    mayLose: true
    uses: [container.list, container.get]
  container.pause:
    mayLose: true
    uses: [container.list]
  container.stop_all:
    mayLose: true
    uses: [container.list, container.get]
  container.delete:
    mayLose: true
    uses: [container.list, container.get, volume.delete]
    arguments:
      volumes: Also deletes its anonymous volumes. Named ones stay.
  network.disconnect:
    mayLose: true
    uses: [container.list]
  container.redeploy:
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
    show: null
    arguments: { containerId: {}, watchSeconds: {} }
  container.edit:
    mayLose: true
    uses: *recreating
    arguments: { watchSeconds: {} }
  updater.run:
    mayLose: true
    uses: *recreating
    note: Deletes the old images, and puts nothing back. fleet.upgrade does both safely.
    arguments: { watchSeconds: {} }
  updater.container_update:
    mayLose: true
    uses: *recreating
    note: Deletes the old image, and puts nothing back. project.upgrade does both safely.
    arguments: { containerId: {}, watchSeconds: {} }
