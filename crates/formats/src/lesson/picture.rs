//! The picture of a format 2 beat: what it shows, and what carries over from the beat before.

use faultscope_engine::{Spec, words};
use strum::VariantArray;

use super::beat::{Beat, Panel};
use super::file::{BeatFile, WHOLE_STAGE};
use crate::settings::read_fixes;
use crate::source::mistake::{At, Mistake};

pub fn read_picture(file: &BeatFile, before: &Beat, spec: &Spec, beat: &mut Beat) -> Result<(), Mistake> {
    let parts: Vec<&String> = spec.editorial.parts.keys().collect();
    match &file.show {
        Some(names) => read_show(names, &parts, beat).at("show")?,
        None => (beat.parts, beat.panel, beat.chart) = (before.parts.clone(), before.panel, before.chart.clone()),
    }
    let stray = |key, panel| Mistake::new(format!("\"{key}\" needs \"{panel}\" in \"show\"")).at(key);
    if let Some(title) = &file.chart {
        if beat.panel != Some(Panel::Chart) {
            return Err(stray("chart", Panel::Chart));
        }
        beat.chart = Some(title.trim().into());
    }
    let against = file.against.as_ref().map(|ids| read_fixes(ids, spec)).transpose().at("against")?;
    if beat.panel == Some(Panel::Compare) {
        let missing = || Mistake::new("\"compare\" needs \"against\", the fixes of its other side").at("show");
        beat.against = Some(against.or(before.against).ok_or_else(missing)?);
    } else if against.is_some() {
        return Err(stray("against", Panel::Compare));
    }
    beat.switches = read_fixes(file.switches.as_deref().unwrap_or_default(), spec).at("switches")?;
    let spotlight = file.spotlight.as_ref().map(|name| words::find("spotlight", name, &parts));
    beat.spotlight = spotlight.transpose().at("spotlight")?.map(|index| parts[index].clone());
    Ok(())
}

fn read_show(names: &[String], parts: &[&String], beat: &mut Beat) -> Result<(), Mistake> {
    let panels = Panel::VARIANTS.iter().map(Panel::to_string);
    let known: Vec<String> = parts.iter().copied().cloned().chain(panels).chain([WHOLE_STAGE.into()]).collect();
    let (mut shown, mut whole) = (Vec::new(), false);
    for (place, name) in names.iter().enumerate() {
        let index = words::find("part or panel", name, &known).at(place)?;
        match index.checked_sub(parts.len()).map(|index| Panel::VARIANTS.get(index)) {
            None if shown.contains(&known[index]) => {}
            None => shown.push(known[index].clone()),
            Some(None) => whole = true,
            Some(Some(&panel)) => {
                if let Some(other) = beat.panel.replace(panel).filter(|&other| other != panel) {
                    return Err(Mistake::new(format!("a beat shows one panel, not \"{other}\" and \"{panel}\"")));
                }
            }
        }
    }
    // Compare is two stages, so with no part named they are whole ones.
    let whole = whole || shown.is_empty() && beat.panel == Some(Panel::Compare);
    beat.parts = (!whole).then_some(shown);
    Ok(())
}
