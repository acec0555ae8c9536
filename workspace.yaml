load_from:
  - python_module:
      module_name: voxparity.orchestration.definitions
      location_name: voxparity
