apiVersion: v2
name: nested
version: 0.1.0
dependencies:
  - {name: pool, version: 1.x, alias: small}
  - {name: pool, version: 1.x, alias: large, condition: "large.missing,large.enabled", tags: [extra]}
  - {name: pool, version: 1.x, alias: tagged, tags: [extra]}
  - name: common
    version: 1.0.0
    import-values: [shared, {child: limits, parent: imported.limits}]
