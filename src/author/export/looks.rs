//! What a page holds of its world's pictures and theme. `web/page/looks.js` reads it.

use std::hash::BuildHasher;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxBuildHasher;
use serde_json::{Map, Value, json};

use crate::world::{GENERIC_FONTS, Image, Insert, Palette};
use crate::{Lang, World};

fn images(world: &World) -> impl Iterator<Item = (&str, &Image)> {
    world.looks.pictures.iter().filter_map(|picture| Some((&*picture.path, picture.image.as_ref()?)))
}

pub fn picture_bytes(world: &World) -> usize {
    images(world).map(|(_, image)| image.bytes.len()).sum()
}

/// It changes with whatever a page shows that does not come from its engine.
pub fn hash_of_looks(world: &World) -> u64 {
    let pictures: Vec<_> = images(world).map(|(_, image)| &image.bytes).collect();
    let cards = Lang::ALL.map(|lang| card(world, lang).to_string());
    FxBuildHasher.hash_one((cards, style_sheet(world), pictures, world.languages()))
}

/// The `Looks` of `web/page/exported.d.ts`.
pub fn card(world: &World, lang: Lang) -> Value {
    let (looks, options) = (&world.looks, world.presentation.options);
    let pictures = images(world).enumerate().map(|(number, (path, image))| {
        let id = format!("picture-{number}");
        (path.to_owned(), json!({"id": id, "type": image.media_type, "size": image.size}))
    });
    let cover = looks.cover.as_ref().and_then(|cover| match cover.wordings.get(lang).inserts.first()? {
        (_, Insert::Picture(picture)) => Some(&looks.pictures[*picture].path),
        _ => None,
    });
    json!({
        "pictures": pictures.collect::<Map<_, _>>(),
        "cover": cover,
        "scheme": looks.theme.palette().map(|palette| if palette.background.is_dark() { "dark" } else { "light" }),
        "hasMap": options.map,
        "hasGoTo": options.go_to,
    })
}

/// An inert element for each picture.
pub fn picture_elements(world: &World) -> String {
    let element = |(number, (_, image)): (usize, (&str, &Image))| {
        let base64 = BASE64_STANDARD.encode(&image.bytes);
        format!("<script id=\"picture-{number}\" type=\"text/plain\">{base64}</script>\n")
    };
    images(world).enumerate().map(element).collect()
}

/// The theme as variables, and then the author's own sheet, fit to stand inside a `<style>` element.
pub fn style_sheet(world: &World) -> String {
    let theme = &world.looks.theme;
    let mut variables = theme.palette().map(color_variables).unwrap_or_default();
    if !theme.fonts.is_empty() {
        let family = |name: &String| match name.as_str() {
            "serif" => "var(--serif)".to_owned(),
            "sans-serif" => "var(--sans)".to_owned(),
            generic if GENERIC_FONTS.contains(&generic) => generic.to_owned(),
            other => format!("\"{other}\""),
        };
        let families: Vec<String> = theme.fonts.iter().map(family).collect();
        variables += &format!("--font:{},var(--serif);", families.join(","));
    }
    // Only `</` can end the element, and to CSS `\/` is `/`.
    format!(":root{{{variables}}}\n{}", world.looks.style_sheet.replace("</", "<\\/"))
}

fn color_variables(Palette { background, text, accent }: Palette) -> String {
    let shade = |percent| background.mix(text, percent);
    // A panel is tinted only as far as leaves its text legible.
    let panel =
        Some(shade(5)).filter(|&panel| [text, accent].iter().all(|color| color.legible_on(panel).is_some()));
    let panel = panel.unwrap_or(background);
    let colors = [
        ("paper", background),
        ("panel", panel),
        ("raised", if background.is_dark() { panel } else { background }),
        ("ink", text),
        ("faint", shade(72).made_legible_on(panel)),
        ("rule", shade(16)),
        ("edge", shade(38)),
        ("accent", accent),
        ("on-accent", background.made_legible_on(accent)),
        ("wall", shade(65)),
    ];
    colors.iter().map(|(name, color)| format!("--{name}:{color};")).collect()
}
