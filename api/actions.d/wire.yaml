parameters:
  grep: {
    type: array,
    items: { type: string },
    description: "Keeps the lines with this plain text, or with any in a list.",
  }

phraseLists: [grep]

actions:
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
