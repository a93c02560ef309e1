//! JSON pointers, as RFC 6901 writes them.

pub fn keys_of(pointer: &str) -> Vec<String> {
    let keys = pointer.split('/').skip(1);
    keys.map(|key| key.replace("~1", "/").replace("~0", "~"))
        .collect()
}

pub fn pointer(keys: &[impl AsRef<str>]) -> String {
    let escape = |key: &str| format!("/{}", key.replace('~', "~0").replace('/', "~1"));
    keys.iter().map(|key| escape(key.as_ref())).collect()
}
