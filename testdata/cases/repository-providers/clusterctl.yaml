providers:
  - {name: mine, type: control-plane, url: 'https://example.com/latest/control-plane-components.yaml'}  # warning provider-object: write `ControlPlaneProvider`
  - {name: Mine, type: IPAMProvider, url: 'https://example.com/latest/ipam-components.yaml'}  # warning provider-object: write `mine`
  - {name: fine, type: IPAMProvider, url: 'https://example.com/latest/ipam-components.yaml'}
