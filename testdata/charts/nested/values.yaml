global: {region: eu, labels: {from: parent}}
tags: {extra: false}
doomed: {a: 1, b: 2}
small: {size: 1, global: {region: own, zone: a}}
large: {enabled: true, size: 9}
imported: {limits: {pods: 10}}
