//! File names, and the URIs by which the editor knows them.

use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::load::normalize_path;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The one spelling of a file's path. On another host it is `//host/share/…`. A text in no file goes by its URI.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FilePath(String);

impl FilePath {
    pub fn new(path: &str) -> FilePath {
        let plain = normalize_path(path).to_string_lossy().replace(MAIN_SEPARATOR, "/");
        // Only on Windows does `Path` keep both slashes before a host.
        FilePath(if path.starts_with("//") { format!("//{}", plain.trim_start_matches('/')) } else { plain })
    }

    pub fn from_uri(uri: &str) -> FilePath {
        let Some(rest) = uri.strip_prefix("file:") else { return FilePath(uri.into()) };
        let rest = percent_decode_str(rest).decode_utf8_lossy();
        let mut local = ["//", "//localhost"].into_iter().filter_map(|host| rest.strip_prefix(host));
        let path = local.find(|path| path.starts_with('/')).unwrap_or(&rest);
        let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
        FilePath::new(if has_drive { &path[1..] } else { path })
    }

    pub fn to_uri(&self) -> String {
        let empty_host = if self.0.starts_with("//") { "" } else { "/" };
        format!("file://{empty_host}{}", utf8_percent_encode(self.0.trim_start_matches('/'), ESCAPED))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_ron(&self) -> bool {
        Path::new(&self.0).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
    }

    pub fn join(&self, name: &str) -> FilePath {
        FilePath(format!("{}/{name}", self.0.trim_end_matches('/')))
    }

    /// Its folder, and then each above that.
    pub fn folders(&self) -> impl Iterator<Item = FilePath> {
        Path::new(&self.0).ancestors().skip(1).map(|folder| FilePath(folder.to_string_lossy().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::FilePath;

    #[test]
    fn a_uri_keeps_its_host_unless_that_is_this_machine() {
        for (uri, path, plain_uri) in [
            ("file:///a/./b/../100%25.ron", "/a/100%.ron", "file:///a/100%25.ron"),
            ("file:/a/w.ron", "/a/w.ron", "file:///a/w.ron"),
            ("file://localhost/a/w.ron", "/a/w.ron", "file:///a/w.ron"),
            ("file://localhost2/a/w.ron", "//localhost2/a/w.ron", "file://localhost2/a/w.ron"),
            ("file://host/share/w.ron", "//host/share/w.ron", "file://host/share/w.ron"),
            ("file:////host/share/w.ron", "//host/share/w.ron", "file://host/share/w.ron"),
        ] {
            let found = FilePath::from_uri(uri);
            assert_eq!((found.as_str(), &*found.to_uri()), (path, plain_uri));
        }
    }
}
