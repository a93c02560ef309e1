size: 2
disk: 20
global: {tier: pool}
