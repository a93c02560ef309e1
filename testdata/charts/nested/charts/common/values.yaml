exports: {shared: {dns: 10.0.0.10}}
limits: {pods: 110, nodes: 5}
