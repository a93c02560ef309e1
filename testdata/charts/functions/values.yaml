count: 3
million: 1000000
ratio: 1.30
off: false
blank: ""
unset: null
greeting: "hello {{ .Release.Name }}{{ .Values.nothing }}"
order: {_x: 1, "9": 1, "10": 1, B: 1, a: 1, a-b: 1, a.b: 1, a2: 1, a10: 1, a01: 1, aB: 1, a100: 1}
scalars:
  - 8000000000
  - 0.000001
  - 1.5e+30
  - 0644
  - "1.30"
  - "on"
  - "y"
  - ""
  - "~"
  - "12:30"
  - "2024-01-01"
  - "2024-01-01T10:00:00Z"
  - "0x1F"
  - "1_000"
  - "a: b"
  - "a:b"
  - "a #b"
  - "{{ x }}"
  - "- a"
  - "--flag=it's"
  - "'it"
  - " lead"
  - "trail "
  - "tab\there"
  - "é and 😀"
  - "echo ${HOME}"
  - "<stand-in>"
  - "one\ntwo"
  - "one\n\ntwo\n"
  - "one\n\n"
  - "  one\ntwo"
  - "one \ntwo"
  - []
  - {}
  - [[1, 2], {a: [b]}]
folded:
  plain: this text is long enough that it has to be folded at the first space past the eightieth column, and then  once more after that, since it goes on and on for a while
  single: "note: this text is long enough that it has to be folded at the first space past the eightieth column's end"
  double: "this text is long enough\tthat it has to be folded at the first space past the eightieth   column, like this"
  list:
    - deep: this text is long enough that it has to be folded at the first space past the eightieth column
base: {keep: 1, empty: "", off: false, inner: {a: 1, b: 1}, list: [1]}
over: {keep: 2, empty: filled, off: true, inner: {b: 0, c: 2}, list: [2], added: 1}
