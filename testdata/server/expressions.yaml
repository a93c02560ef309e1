# scripts/compare_server.py compares what capilint and a real kube-apiserver make of each of these.
schema:
  type: object
  properties:
    size: {type: integer}
    ratio: {type: number}
    name: {type: string, maxLength: 63}
    note: {type: string}
    namespace: {type: string, maxLength: 63}
    max-pods: {type: integer}
    timeout: {type: string, format: duration}
    since: {type: string, format: date-time}
    surge: {x-kubernetes-int-or-string: true}
    zones: {type: array, maxItems: 8, items: {type: string, maxLength: 20}}
    hosts: {type: array, items: {type: string}}
    ports: {type: array, maxItems: 1500, items: {type: integer}}
    tags: {type: object, maxProperties: 9, additionalProperties: {type: string, maxLength: 9}}
    disks:
      type: array
      items: {type: object, required: [name], properties: {name: {type: string, maxLength: 30}, size: {type: integer}}}
value:
  size: 3
  ratio: 3
  name: café
  namespace: fleet
  max-pods: 110
  timeout: 90s
  since: "2030-01-31T08:00:00+01:00"
  surge: 25%
  zones: [b, a]
  hosts: [a.example]
  ports: [80, 443]
  tags: {example.com/team: x}
  disks: [{name: root, size: 20}, {name: data}]
# Rules of that schema: sound and true, sound and false, failing, ill-typed and too costly.
rules:
  - "!!(self.size == 3) && '\\\"' == '\"'"
  - self.ratio / 4.0 == 0.75 && self.size / 4 == 0 && self.size < 3.5
  - self.name.size() == 4 && self.name.substring(3) == 'é' && self.name.indexOf('é') == 3
  - self.name.matches('^\\w+$')
  - has(self.namespace) && self.__namespace__ == 'fleet' && self.max__dash__pods == 110
  - "'example.com/team' in self.tags && self.tags['example.com/team'] == 'x'"
  - self.timeout > duration('1m') && self.since + self.timeout == timestamp('2030-01-31T07:01:30Z')
  - "type(self.surge) == string ? self.surge.endsWith('%') : self.surge > 0"
  - self.surge > 0
  - self.surge
  - self.?note.orValue('none') == 'none' && self.tags[?'a'].or(self.?name).hasValue()
  - self.?note.optMap(note, note.size()).orValue(0) == 0
  - self.zones.all(z, self.zones.exists_one(y, y == z)) && self.zones.filter(z, z < 'b') == ['a']
  - self.zones.isSorted() || self.zones.min() == 'b'
  - self.tags.all(k, v, v == 'x') && self.zones.transformList(i, z, i) == [0, 1]
  - url('https://a.example:443').getPort() == '443' && url('https://a.example').getEscapedPath() == ''
  - isURL('a.example') || isIP('010.0.0.1') || isCIDR('10.0.0.1') || isQuantity('1GB')
  - cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && cidr('10.1.2.3/8').masked() == cidr('10.0.0.0/8')
  - quantity('1.5Gi').isGreaterThan(quantity('1600M')) && quantity('500m').add(1).asApproximateFloat() == 1.5
  - format.dns1123Label().validate(self.name).hasValue()
  - sets.contains(self.zones, ['a']) && !sets.intersects(self.ports, [22])
  - string(1000000.0) == '1e+06' && string(self.size) == '3' && int('-4') / 3 == -1
  - "'a,b,,c'.split(',', 3) == ['a', 'b', ',c'] && 'aaa'.replace('a', 'b', 2) == 'bba'"
  - self.disks.all(disk, disk.size > 0)
  - self.disks.exists(disk, disk.size > 0)
  - self.note == 'a'
  - self.note == 'a' || self.size == 3
  - self.zones[2] == 'a'
  - self.size == '3'
  - self.ratio == 3
  - self.name == null
  - self.size + 1
  - self.missing > 0
  - self.name.length() > 0
  - self.size in [1, 'two']
  - self.zones.all(z, z)
  - self.zones == []
  - self.name.matches('(?=a)')
  - self.timeout < duration('1d')
  - self.hosts.all(host, host != '')
  - self.hosts.all(host, host.startsWith('a'))
  - self.hosts.all(host, host.matches('^[a-z.]+$'))
  - self.hosts.all(host, host in self.hosts)
  - self.hosts.map(host, host).size() > 0
  - self.ports.all(a, self.ports.all(b, a <= b || b < a))
  - self.ports.all(a, self.ports.exists_one(b, a == b))
  - self.ports.all(a, a in self.ports)
  - self.disks.all(disk, disk.name.matches('^[a-z]+$'))
  - self.disks.all(disk, disk.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$'))
  - "!has(self.note) || self.note.contains(self.name)"
  - "!has(self.note) || self.note.contains(self.note)"
# Validations of a policy, which are only compiled.
validations:
  - object.spec.paused
  - object.spec.paused == true
  - "!object.spec.paused"
  - object.spec.?paused.orValue(false)
  - object.metadata.labels.exists(key, key.startsWith('a'))
  - "has(object.spec.paused) ? object.spec.paused : false"
  - object.spec.replicas in [1, 3]
  - object.spec.replicas in [1, object.spec.other]
  - object.spec.a + object.spec.b
  - request.dryRun
  - params.data.a == 'b'
  - variables.missing == 1
  - object.spec.replicas.isEven()
  - object.spec.replicas >
  - authorizer.group('').resource('pods').check('get').allowed()
  - self.size == 1
