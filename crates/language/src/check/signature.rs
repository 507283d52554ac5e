//! The declarations that have no body: configs, bounds, fixes, and the verbs of steps.

use faultscope_engine::Kind;
use faultscope_engine::limits::{MAX_BOUNDS, MAX_MEMBERS};

use super::checker::{Checked, Checker};
use crate::diagnostic::Span;
use crate::limits;
use crate::program::declarations::{Meaning, Setting, Verb};
use crate::program::types::{Cell, Type};
use crate::syntax::ast::{self, Name, Shape, TypeShape};

const BUILT_IN_VERBS: [&str; 7] = ["deliver", "drop", "duplicate", "crash", "restart", "settle", "repeat"];

impl Checker<'_> {
    pub fn signature(&mut self) {
        let file = self.file;
        self.header();
        self.at_most(MAX_BOUNDS, "bounds", file.bounds.iter().map(|bound| bound.name.span));
        self.at_most(MAX_MEMBERS, "configs", file.configs.iter().map(|config| config.name.span));
        self.at_most(MAX_MEMBERS, "fixes", file.fixes.iter().map(|fix| fix.name.span));
        self.at_most(MAX_MEMBERS, "properties", file.properties.iter().map(|property| property.name.span));
        self.at_most(limits::MESSAGE_KINDS, "kinds of message", file.messages.iter().map(|message| message.name.span));
        self.at_most(limits::PRESETS, "presets", file.presets.iter().map(|preset| preset.label.span));
        self.at_most(limits::RUNS, "runs", file.runs.iter().map(|run| run.title.span));
        self.distinct(file.bounds.iter().map(|bound| &bound.name));
        self.distinct(file.properties.iter().map(|property| &property.name));
        self.distinct(file.messages.iter().map(|message| &message.name));
        self.distinct(file.configs.iter().map(|config| &config.name).chain(file.fixes.iter().map(|fix| &fix.name)));

        for variant in &file.variants {
            if !self.variants.contains_key(&*variant.text) {
                self.variants.insert(&variant.text, self.program.variants.len() as Cell);
                self.program.variants.push(variant.text.clone());
                if self.variants.len() == limits::VARIANTS + 1 {
                    self.over_limit(variant.span, limits::VARIANTS, "names in enums", "use an int");
                }
            }
        }
        for config in &file.configs {
            let setting = self.setting(config);
            let setting = self.declared(&config.name, setting);
            self.program.settings.extend(setting);
        }
        for bound in file.bounds.iter().filter(|bound| u8::try_from(bound.default.value).is_err()) {
            self.report(bound.default.span, "a bound is from 0 to 255", "start with 1 or 2: most bugs need no more");
        }
        self.fixes();
    }

    fn header(&mut self) {
        let file = self.file;
        match &file.headers[..] {
            [] => {
                _ = self.report(
                    Span::default(),
                    "the model has no name",
                    "begin with `model my-design \"What may go wrong\"`",
                )
            }
            [only] if only.id.text.len() > limits::NAME_LENGTH => {
                self.over_limit(only.id.span, limits::NAME_LENGTH, "characters", "shorten it");
            }
            [only] if file.nodes.is_empty() => {
                self.report(only.id.span, "the model has no node", "add one: `node Server { var count = 0 }`");
            }
            [_] => {}
            [_, second, ..] => _ = self.report(second.id.span, "a file holds one model", "remove this line"),
        }
        let repeated = file.networks.iter().skip(1).map(|network| network.span);
        for span in repeated.chain(file.crashes.iter().skip(1).map(|crashes| crashes.span)) {
            self.report(span, "this is declared twice", "put it all on one line, with commas");
        }
        if let Some(network) = file.networks.first() {
            (self.program.ordered, self.program.network) = (network.ordered, network.span);
        }
    }

    fn fixes(&mut self) {
        let file = self.file;
        let ids: Vec<&str> = file.fixes.iter().map(|fix| &*fix.name.text).collect();
        for (index, fix) in file.fixes.iter().enumerate() {
            if let Some(needs) = &fix.needs
                && self.find("fix", needs, &ids).is_ok_and(|needed| needed >= index)
            {
                let cure = format!("declare `{}` on an earlier line", needs.text);
                self.report(needs.span, "a fix comes after the one that it needs", cure);
            }
        }
        let named =
            file.presets.iter().flat_map(|preset| &preset.fixes).chain(file.runs.iter().flat_map(|run| &run.fixes));
        for name in named.filter(|name| !ids.contains(&&*name.text)) {
            self.unknown("fix", name, &ids);
        }
    }

    fn setting(&mut self, config: &ast::Config) -> Checked<Setting> {
        let name = config.name.text.clone();
        match (&config.ty.shape, &config.default.shape) {
            (&TypeShape::Range(min, max), &Shape::Number(default)) if min >= 0 && (min..=max).contains(&default) => {
                Ok(Setting { name, ty: Type::Int, default: default as u32, min: min as u32, max: max as u32 })
            }
            (&TypeShape::Range(min, max), _) if min >= 0 && min <= max => Err(self.report(
                config.default.span,
                "the default is outside the range",
                format!("write a number from {min} to {max}"),
            )),
            (TypeShape::Named { name: ty, .. }, &Shape::Bool(default)) if ty.text == "bool" => {
                Ok(Setting { name, ty: Type::Bool, default: default.into(), min: 0, max: 1 })
            }
            (TypeShape::Enum(choices), Shape::Name(default)) => {
                self.distinct(choices);
                let mut names: Vec<&str> = choices.iter().map(|choice| &*choice.text).collect();
                let index = self.find("choice", default, &names)?;
                names[..=index].rotate_right(1);
                let ty = Type::Enum(names.iter().map(|name| self.variants[name]).collect());
                Ok(Setting { name, ty, default: 0, min: 0, max: names.len() as u32 - 1 })
            }
            _ => {
                let (span, cure) = (
                    config.ty.span.to(config.default.span),
                    "write `2..4 = 2`, `bool = false` or `fast | slow = fast`",
                );
                Err(self.report(
                    span,
                    "a config is a rising range from 0 up, a bool or a choice, with its default",
                    cure,
                ))
            }
        }
    }

    pub fn verbs(&mut self) {
        let file = self.file;
        let actions = || file.nodes.iter().flat_map(|node| &node.actions);
        self.distinct(actions().map(|action| &action.name));
        self.at_most(MAX_MEMBERS - BUILT_IN_VERBS.len(), "declared steps", actions().map(|action| action.name.span));
        for (index, ast::Action { name, kind, bound, .. }) in actions().enumerate() {
            if BUILT_IN_VERBS.contains(&&*name.text.to_ascii_lowercase()) {
                let cure = "choose another name; `crashes` and `network` declare the built-in faults";
                self.report(name.span, format!("`{}` is a built-in step", name.text), cure);
            }
            if let (Kind::System, Some(bound)) = (kind, bound) {
                let cure = "declare it with `user` or `fault`, or limit it with `require`";
                self.report(bound.span, "the system's own steps have no bound", cure);
            }
            self.verb(&name.text, *kind, bound.as_ref(), Meaning::Action(index as u8));
        }
        if !file.messages.is_empty() {
            self.verb("deliver", Kind::System, None, Meaning::Deliver);
        }
        if let Some(network) = file.networks.first() {
            if let Some(lossy) = &network.lossy {
                self.verb("drop", Kind::Fault, lossy.bound.as_ref(), Meaning::Drop);
            }
            if let Some(duplicating) = &network.duplicating {
                if duplicating.bound.is_none() {
                    let cure = "add `bound copies = 1`, and write `duplicating uses copies`";
                    self.report(network.span, "with no bound, copies would fill the network", cure);
                }
                self.verb("duplicate", Kind::Fault, duplicating.bound.as_ref(), Meaning::Duplicate);
            }
        }
        if let Some(crashes) = file.crashes.first() {
            self.verb("crash", Kind::Fault, crashes.allowance.bound.as_ref(), Meaning::Crash);
            self.verb("restart", Kind::User, None, Meaning::Restart);
        }
    }

    fn verb(&mut self, name: &str, kind: Kind, bound: Option<&Name>, meaning: Meaning) {
        let known: Vec<&str> = self.file.bounds.iter().map(|bound| &*bound.name.text).collect();
        if let Some(bound) = bound.filter(|bound| !known.contains(&&*bound.text)) {
            let cure = match crate::spelling::nearest(&bound.text, &known) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("add `bound {} = 1` at the top", bound.text),
            };
            self.report(bound.span, format!("there is no bound `{}`", bound.text), cure);
        }
        let bound = bound.map(|bound| bound.text.clone());
        self.program.verbs.push(Verb { name: name.to_ascii_lowercase(), kind, bound, meaning });
    }
}
