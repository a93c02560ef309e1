//! The operators and functions that Kubernetes declares, and the choice among their overloads.

use super::types::Type;

/// Rows of `names = overload; overload`. An overload lists its parameters and then its result.
/// `[T]` is a list, `{K:V}` a map and `?T` an optional; `A` and `B` are any one type, and `N` any number.
const TABLE: &str = "\
!_ = bool bool
_&&_ _||_ = bool bool bool
_?_:_ = bool A A A
_==_ _!=_ = A A bool
_<_ _<=_ _>_ _>=_ = N N bool; bool bool bool; string string bool; bytes bytes bool; duration duration bool; timestamp timestamp bool
-_ = int int; double double
_+_ _-_ _*_ _/_ _%_ = int int int; uint uint uint
_+_ _-_ _*_ _/_ = double double double
_+_ _-_ = duration duration duration; timestamp duration timestamp
_+_ = string string string; bytes bytes bytes; [A] [A] [A]; duration timestamp timestamp
_-_ = timestamp timestamp duration
@in = A [A] bool; A {A:B} bool
_[_] = [A] int A; {A:B} A B; ?[A] int ?A; ?{A:B} A ?B
_[?_] = [A] int ?A; {A:B} A ?B; ?[A] int ?A; ?{A:B} A ?B
size .size = string int; bytes int; [A] int; {A:B} int
type = A type
dyn = A dyn
bool = bool bool; string bool
bytes = bytes bytes; string bytes
int = N int; string int; duration int; timestamp int
uint = N uint; string uint
double = N double; string double
string = N string; string string; bool string; bytes string; duration string; timestamp string; IP string; CIDR string
duration = duration duration; string duration; int duration
timestamp = timestamp timestamp; string timestamp; int timestamp
.getHours .getMinutes .getSeconds .getMilliseconds = duration int; timestamp int; timestamp string int
.getFullYear .getMonth .getDate .getDayOfMonth .getDayOfWeek .getDayOfYear = timestamp int; timestamp string int
.contains .startsWith .endsWith .matches matches = string string bool
.charAt = string int string
.indexOf .lastIndexOf = string string int; string string int int; [A] A int
.lowerAscii .upperAscii .trim strings.quote = string string
.replace = string string string string; string string string int string
.split .findAll = string string [string]; string string int [string]
.substring = string int string; string int int string
.join = [string] string; [string] string string
.format = string [A] string
.find = string string string
.isSorted = [A] bool
.sum .min .max = [A] A
.includes = A B bool
.distinct .reverse .sort optional.unwrap .unwrapOpt = [A] [unseen]
.slice = [A] int int [A]
.flatten = [A] [unseen]; [A] int [unseen]
.first .last = [A] ?A
lists.range = int [int]
sets.contains sets.equivalent sets.intersects = [A] [A] bool
optional.of optional.ofNonZeroValue = A ?A
optional.none = ?unseen
.hasValue = ?A bool
.value = ?A A
.or = ?A ?A ?A
.orValue = ?A A A
isURL isIP isCIDR isQuantity ip.isCanonical = string bool
url = string URL
.getScheme .getHost .getHostname .getPort .getEscapedPath = URL string
.getQuery = URL {string:[string]}
ip = string IP
cidr = string CIDR
.family = IP int
.isUnspecified .isLoopback .isLinkLocalMulticast .isLinkLocalUnicast .isGlobalUnicast = IP bool
.containsIP = CIDR IP bool; CIDR string bool
.containsCIDR = CIDR CIDR bool; CIDR string bool
.ip = CIDR IP
.masked = CIDR CIDR
.prefixLength = CIDR int
quantity = string Quantity
.isInteger = Quantity bool
.asInteger .sign sign = Quantity int
.asApproximateFloat = Quantity double
.add .sub = Quantity Quantity Quantity; Quantity int Quantity
.isLessThan .isGreaterThan = Quantity Quantity bool; Semver Semver bool
.compareTo = Quantity Quantity int; Semver Semver int
semver = string Semver; string bool Semver
isSemver = string bool; string bool bool
.major .minor .patch = Semver int
format.named = string ?Format
format.dns1123Label format.dns1123Subdomain format.dns1035Label format.qualifiedName format.labelValue = Format
format.dns1123LabelPrefix format.dns1123SubdomainPrefix format.dns1035LabelPrefix = Format
format.uri format.uuid format.byte format.date format.datetime = Format
.validate = Format string ?[string]
.path .group .resource .subresource .namespace .name .fieldSelector .labelSelector .check = Authorizer string Authorizer
.serviceAccount = Authorizer string string Authorizer
.allowed .errored = Authorizer bool
.reason .error = Authorizer string";

fn overloads(name: &str) -> impl Iterator<Item = &'static str> {
    let rows = TABLE.lines().filter_map(|row| row.split_once(" = "));
    let own = rows.filter(move |(names, _)| names.split(' ').any(|known| known == name));
    own.flat_map(|(_, overloads)| overloads.split("; "))
}

pub fn exists(name: &str) -> bool {
    overloads(name).next().is_some()
}

/// The type of a call; `None` if no overload takes these arguments.
pub fn result<'a>(name: &str, arguments: &[Type<'a>]) -> Option<Type<'a>> {
    let mut results = overloads(name).filter_map(|overload| apply(overload, arguments));
    let first = results.next()?;
    if results.all(|other| other.to_string() == first.to_string()) {
        Some(first)
    } else if arguments
        .iter()
        .any(|argument| matches!(argument, Type::Unseen))
    {
        Some(Type::Unseen)
    } else {
        Some(Type::Dyn)
    }
}

/// What `A` and `B` have turned out to be.
type Bound<'a> = [Option<Type<'a>>; 2];

fn apply<'a>(overload: &'static str, arguments: &[Type<'a>]) -> Option<Type<'a>> {
    let words: Vec<&str> = overload.split(' ').collect();
    let (result, parameters) = words.split_last()?;
    if parameters.len() != arguments.len() {
        return None;
    }
    let mut bound = Bound::default();
    for (parameter, argument) in parameters.iter().zip(arguments) {
        bind(parameter, argument, &mut bound)?;
    }
    Some(build(result, &bound))
}

fn bind<'a>(pattern: &str, given: &Type<'a>, bound: &mut Bound<'a>) -> Option<()> {
    let inside = || &pattern[1..pattern.len() - 1];
    match (pattern.as_bytes(), given) {
        (&[letter @ (b'A' | b'B')], _) => {
            let slot = &mut bound[usize::from(letter - b'A')];
            *slot = Some(
                slot.as_ref()
                    .map_or(Some(given.clone()), |earlier| earlier.join(given))?,
            );
            Some(())
        }
        ([b'[', ..], Type::List(item)) => bind(inside(), item, bound),
        ([b'?', ..], Type::Optional(inner)) => bind(&pattern[1..], inner, bound),
        ([b'{', ..], Type::Map(key, value)) => {
            let (key_pattern, value_pattern) = inside().split_once(':')?;
            bind(key_pattern, key, bound).and(bind(value_pattern, value, bound))
        }
        // Nothing is learnt of the parts, and Kubernetes may settle them from another argument.
        (_, Type::Unseen | Type::Dyn) => Some(()),
        (b"N", Type::Simple("int" | "uint" | "double")) => Some(()),
        _ => given.is(pattern).then_some(()),
    }
}

fn build<'a>(pattern: &'static str, bound: &Bound<'a>) -> Type<'a> {
    let inside = || &pattern[1..pattern.len() - 1];
    match pattern.as_bytes() {
        &[letter @ (b'A' | b'B')] => bound[usize::from(letter - b'A')]
            .clone()
            .unwrap_or(Type::Unseen),
        [b'[', ..] => Type::list(build(inside(), bound)),
        [b'?', ..] => Type::optional(build(&pattern[1..], bound)),
        [b'{', ..] => {
            let (key, value) = inside().split_once(':').unwrap_or_default();
            Type::map(build(key, bound), build(value, bound))
        }
        b"dyn" => Type::Dyn,
        b"unseen" => Type::Unseen,
        _ => Type::Simple(pattern),
    }
}
