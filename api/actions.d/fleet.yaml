parameters:
  environments:
    type: array
    minItems: 1
    items: { type: string }
    description: Names or IDs; every environment if absent.

actions:
  fleet.overview:
    arguments: { environments: {} }
