//! The methods of versions, and of a chart's `.Files` and `.Capabilities`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use globset::GlobBuilder;

use super::function::Reads::{AndBuilds, Content, Surface};
use super::function::{Function, function, not_followed};
use super::helm::{attached, to_yaml};
use super::value::{Attachment, Form, Map, Returned, Value, beyond, stops};
use super::work::Work;
use crate::grammar::version::Version;

/// The receiver is each one's first argument.
static OF_VERSION: &[Function] = &[
    function("Major", "a", Content, |args, _| number(args, |it| it.major)),
    function("Minor", "a", Content, |args, _| number(args, |it| it.minor)),
    function("Patch", "a", Content, |args, _| number(args, |it| it.patch)),
    function("Prerelease", "a", Content, |args, _| {
        Ok(version(&args[0])?.pre.as_str().into())
    }),
    function("Metadata", "a", Content, |args, _| {
        Ok(version(&args[0])?.build.as_str().into())
    }),
    function("String", "a", Content, |args, _| {
        Ok(version(&args[0])?.to_string().into())
    }),
    function("Compare", "aa", Content, |args, _| {
        Ok(Form::Int(order(args)? as i64).into())
    }),
    function("LessThan", "aa", Content, |args, _| {
        Ok(order(args)?.is_lt().into())
    }),
    function("GreaterThan", "aa", Content, |args, _| {
        Ok(order(args)?.is_gt().into())
    }),
    function("Equal", "aa", Content, |args, _| {
        Ok(order(args)?.is_eq().into())
    }),
];

static OF_FILES: &[Function] = &[
    function("Get", "as", Surface, get),
    function("GetBytes", "as", Surface, get),
    function("Lines", "as", AndBuilds, |args, work| {
        let content = get(args, work)?;
        work.examine(&content, false)?;
        let lines = content.text().split_terminator('\n');
        work.take(lines.clone().count())?;
        Ok(lines.map(|line| content.part(line)).collect())
    }),
    function("Glob", "as", Surface, |args, work| {
        let all = files(&args[0], work)?;
        work.take(100 + args[1].text().len())?;
        work.allocate(size_of_val(all))?;
        let mut glob = GlobBuilder::new(args[1].text());
        let Ok(glob) = glob.literal_separator(true).build() else {
            return beyond("that pattern");
        };
        // To Helm, `**` crosses folders wherever it stands.
        let loose = GlobBuilder::new(&args[1].text().replace("**", "*")).build();
        let matcher = match loose {
            Ok(loose) if args[1].text().contains("**") => loose.compile_matcher(),
            _ => glob.compile_matcher(),
        };
        let found = all.iter().filter(|file| matcher.is_match(&*file.name));
        Ok(Form::Files(found.cloned().collect()).into())
    }),
    function("AsConfig", "a", AndBuilds, |args, work| {
        as_yaml(&args[0], work, |content| content)
    }),
    function("AsSecrets", "a", AndBuilds, |args, work| {
        as_yaml(&args[0], work, |content| {
            STANDARD.encode(content.text()).into()
        })
    }),
];

static HAS: Function = function("Has", "as", Content, |args, _| {
    Ok(matches!(&args[0].form, Form::List(all) if all.contains(&args[1])).into())
});

static UNKNOWN: Function = not_followed("method");

pub fn call(receiver: &Value, name: &str, mut arguments: Vec<Value>, work: &mut Work) -> Returned {
    let among = |methods: &'static [Function]| methods.iter().find(|it| it.name == name);
    let method = match &receiver.form {
        Form::Version(_) => among(OF_VERSION).unwrap_or(&UNKNOWN),
        Form::Files(_) => among(OF_FILES).unwrap_or(&UNKNOWN),
        Form::List(_) if name == HAS.name && work.is_helm() => &HAS,
        Form::Vague { .. } | Form::Unknown(_) => &UNKNOWN,
        _ => return stops("it gives arguments to a field, which is no function"),
    };
    arguments.insert(0, receiver.clone());
    method.call(&mut arguments, work)
}

fn version(value: &Value) -> Returned<&Version> {
    match &value.form {
        Form::Version(version) => Ok(version),
        _ => stops(format!("it compares a version with {}", value.type_name())),
    }
}

fn number(args: &[Value], part: fn(&Version) -> u64) -> Returned {
    Ok(Form::Int64(part(version(&args[0])?) as i64).into())
}

fn order(args: &[Value]) -> Returned<std::cmp::Ordering> {
    Ok(version(&args[0])?.cmp_precedence(version(&args[1])?))
}

fn files<'a>(receiver: &'a Value, work: &mut Work) -> Returned<&'a [Attachment]> {
    let all: &[Attachment] = match &receiver.form {
        Form::Files(files) => files,
        _ => &[],
    };
    work.take(all.len() / 8)?;
    Ok(all)
}

fn get(args: &[Value], work: &mut Work) -> Returned {
    let mut all = files(&args[0], work)?.iter();
    let found = all.find(|file| file.name == args[1].text());
    Ok(found.map_or("".into(), attached))
}

fn as_yaml(receiver: &Value, work: &mut Work, encode: fn(Value) -> Value) -> Returned {
    let mut map = Map::default();
    for file in files(receiver, work)? {
        let (name, content) = (file.name.rsplit('/').next(), attached(file));
        work.examine(&content, false)?;
        work.allocate(2 * content.text().len())?;
        map.insert(name.unwrap_or_default(), encode(content));
    }
    to_yaml(&map.into(), work)
}
