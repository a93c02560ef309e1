resources: [planes.yaml, site.yaml]
configurations: [fields.yaml]
configMapGenerator:
  - name: tuning
    envs: [tuning.env]
    literals: ['banner="<welcome> & more"']
secretGenerator:
  - name: motd
    files: [text=motd.txt]
  - name: fixed
    literals: [text=short]
    options: {disableNameSuffixHash: true}
vars:
  - name: REGION
    objref: {apiVersion: example.com/v1, kind: Site, name: site}
    fieldref: {fieldpath: "spec.zones[0].region"}
