//! `export`: makes one web page that plays a world.

use crate::author::export::{Export, PageParts};
use crate::base::lang::say;
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::Output;
use crate::cli::storage::paths;
use crate::cli::storage::worlds::{MAIN_FILE, Opened, WorldSource};
use crate::cli::terminal::problems;
use crate::{Header, WorldRef};

pub fn run(args: &args::Export, context: &mut Context) -> Result<ExitStatus, Failure> {
    let (lang, opened) = (context.lang, Opened::from_argument(args.world.as_deref(), &[], context)?);
    let (world, slug) = (&*opened.world, opened.origin.slug());
    let path = args.output.clone().unwrap_or_else(|| format!("{slug}.html").into());
    let output = Output::for_result(Some(&path), args.force, lang)?;

    let header = Header::new(public_reference(&opened.origin), world, opened.grid.clone());
    let parts = &PageParts::built_in()?;
    let html =
        Export { world, parts, header, slug: &slug, forced_lang: context.options.lang, lang }.to_html()?;
    output.write(lang, &|out| out.write_all(html.as_bytes()))?;
    if let Some(problem) = world.failing_walkthroughs().next() {
        problems::note(&problem.to_string(), lang);
    }
    if !paths::is_standard_stream(&path) {
        let kilobytes = html.len().div_ceil(1000);
        context.screen.line(say!(lang, Exported, file = paths::shown(&path), size = kilobytes))?;
    }
    Ok(ExitStatus::Yes)
}

/// Names the world with no path of the author's machine.
fn public_reference(origin: &WorldSource) -> WorldRef {
    let path = match origin {
        WorldSource::Bundled(name) => return WorldRef::Bundled((*name).into()),
        WorldSource::StandardInput => "-".to_owned(),
        WorldSource::File(path) if path.ends_with(MAIN_FILE) => format!("{}/{MAIN_FILE}", origin.slug()),
        WorldSource::File(path) => paths::to_text(path.file_name().unwrap_or_default().as_ref()),
    };
    WorldRef::File { relative: path.clone(), absolute: path }
}
