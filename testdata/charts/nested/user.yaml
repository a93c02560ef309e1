doomed: {a: null, c: null}
large: {disk: null}
global: {labels: {by: user}}
