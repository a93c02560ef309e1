providers:
  - {name: aws, type: InfrastructureProvider, url: 'https://example.com/v50.0.0/infrastructure-components.yaml'}
