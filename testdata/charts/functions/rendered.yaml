---
# Source: functions/templates/sprig.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: edge-functio
data:
  numbers: "1e+06 1.3 0 8 %!d(float64=3)"
  decimals: "0.3 3.3 2.5 0.1 1.26"
  missing: "||<nil>|null|"
  included: e45786284d0adcb511d46dec594c204cbbf744a8e9277d3dd5f0578b84e65625
  recursion: "3210"
  tpl: "hello edge"
  defaults: "[\"d\",3,false]"
  merge: "{\"added\":1,\"empty\":\"filled\",\"false\":true,\"inner\":{\"a\":1,\"b\":1,\"c\":2},\"keep\":1,\"list\":[1]}"
  overwrite: "{\"added\":1,\"empty\":\"filled\",\"false\":true,\"inner\":{\"a\":1,\"b\":0,\"c\":2},\"keep\":2,\"list\":[2]}"
  case: "HttpServer first_name first-name two words"
  paths: "/a/b . ../b/c"
  types: "map[string]interface {} float64 true int64"
  lists: "[[[1,2],[3]],[1,\"1\"],[\"a\",\"b\"]]"
  sums: "38600999 a9993e364706816aba3e25717850c26c9cd0d89d ddaf35a1"
  versions: "-1 true"
  cluster: "[{},true,true]"
  chart: "1.0 edge  platform functions/templates/sprig.yaml"
  lines: "[\"first line\",\"second line\"]"
  none: ""
  banner.txt: |
    banner
  motd.txt: |
    first line
    second line
  glob-motd.txt: Zmlyc3QgbGluZQpzZWNvbmQgbGluZQo=
---
# Source: functions/templates/sprig.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: glued
data:
  checksum: 506147879b964a1d0636829a53ed7a77b7725c64915c1fa76e95d135eda8e9b0
---
# Source: functions/templates/yaml.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: yaml
  annotations:
    checksum: 5e6a4f1c1262dbda6fceaf655e75a32db1c0196ba3556fd7066be4f445f54abe
data:
  values: |
    base:
      empty: ""
      "false": false
      inner:
        a: 1
        b: 1
      keep: 1
      list:
      - 1
    blank: ""
    count: 3
    "false": false
    folded:
      double: "this text is long enough\tthat it has to be folded at the first space past
        the eightieth   column, like this"
      list:
      - deep: this text is long enough that it has to be folded at the first space past
          the eightieth column
      plain: this text is long enough that it has to be folded at the first space past
        the eightieth column, and then  once more after that, since it goes on and on
        for a while
      single: 'note: this text is long enough that it has to be folded at the first space
        past the eightieth column''s end'
    greeting: hello {{ .Release.Name }}{{ .Values.nothing }}
    million: 1000000
    order:
      _x: 1
      "9": 1
      "10": 1
      B: 1
      a: 1
      a-b: 1
      a.b: 1
      a01: 1
      a2: 1
      a10: 1
      a100: 1
      aB: 1
    over:
      added: 1
      empty: filled
      "false": true
      inner:
        b: 0
        c: 2
      keep: 2
      list:
      - 2
    ratio: 1.3
    scalars:
    - 8000000000
    - 1e-06
    - 1.5e+30
    - 420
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
    - 'a: b'
    - a:b
    - 'a #b'
    - '{{ x }}'
    - '- a'
    - --flag=it's
    - '''it'
    - ' lead'
    - 'trail '
    - "tab\there"
    - "é and \U0001F600"
    - echo ${HOME}
    - <stand-in>
    - |-
      one
      two
    - |
      one
    
      two
    - |+
      one
    
    - |2-
        one
      two
    - "one \ntwo"
    - []
    - {}
    - - - 1
        - 2
      - a:
        - b
    set:
      list:
      - null
      - "n": "010"
      m: 7
      text: "7"
  json: "[8000000000,0.000001,1.5e+30,420,\"1.30\",\"on\",\"y\",\"\",\"~\",\"12:30\",\"2024-01-01\",\"2024-01-01T10:00:00Z\",\"0x1F\",\"1_000\",\"a: b\",\"a:b\",\"a #b\",\"{{ x }}\",\"- a\",\"--flag=it's\",\"'it\",\" lead\",\"trail \",\"tab\\there\",\"é and 😀\",\"echo ${HOME}\",\"\\u003cstand-in\\u003e\",\"one\\ntwo\",\"one\\n\\ntwo\\n\",\"one\\n\\n\",\"  one\\ntwo\",\"one \\ntwo\",[],{},[[1,2],{\"a\":[\"b\"]}]]"
  pretty: "{\n  \"empty\": \"\",\n  \"false\": false,\n  \"inner\": {\n    \"a\": 1,\n    \"b\": 1\n  },\n  \"keep\": 1,\n  \"list\": [\n    1\n  ]\n}"
  again: b1afeea6b25cc3a2b03f74bcc21b21f6bd283a5e385a041b6c8df5cdbb7804ac
  unended: "{\"a\":\"one\\ntwo\"}"
  bad: "true"
  read: "[1,\"2\"]"
