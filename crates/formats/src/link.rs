//! What the address holds after its `#`. See `docs/sharing.md`.

use super::packing::{self, Fault};
use super::session::Mode;
use crate::engine::words::{decimal, find, quoted};
use crate::engine::{Bounds, Entry, FORMAT, MAX_TEXT, Place, Problem, Scenario, Set, document};
use crate::protocols::CATALOG;

/// A query longer than this is compressed.
const LONGEST_PLAIN: usize = 1200;
/// It closes every link, so that one that was cut short can be told from a shorter run.
const END: &str = "&end=1";
const KEYS: &[&str] = &[
    "v", "mode", "title", "fixes", "config", "steps", "at", "against", "bounds", "lesson", "text", "beat", "answers",
    "other", "branch",
];

#[derive(Clone, PartialEq)]
pub enum Route {
    Home,
    /// The protocol's first ready-made run.
    Protocol(Entry),
    Run(Box<Link>),
}

#[derive(Clone, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub place: Place,
    pub mode: Mode,
    /// The fixes of Compare's right side.
    pub against: Option<Set>,
    pub bounds: Bounds,
    pub lesson: Option<(LessonSource, Bookmark)>,
    /// The other branches, and how many of them are older than the present one.
    pub others: Vec<Vec<String>>,
    pub branch: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LessonSource {
    /// Such as `hbase/two-crashes`.
    BuiltIn(String),
    /// A team's own lesson travels whole.
    Text(String),
}

/// How far a learner has come in a lesson. Beats and options count from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub beat: usize,
    /// Each beat whose prediction was made, with the option chosen.
    pub answers: Vec<(usize, usize)>,
}

impl Link {
    pub fn of(scenario: Scenario) -> Link {
        let bounds = Bounds::new(scenario.protocol.spec);
        let (place, mode) = (Place::END, Mode::Play);
        Link { scenario, place, mode, against: None, bounds, lesson: None, others: Vec::new(), branch: 0 }
    }

    /// It fails only for a link that could not be read back.
    fn to_fragment(&self) -> Result<String, Problem> {
        let query = self.query();
        if query.len() > MAX_TEXT {
            return Err(Problem::new("this run is over a link's limit of 1 MB; save it as a file"));
        }
        let query = match query.len() > LONGEST_PLAIN {
            true => {
                format!("&z={}", packing::pack(query.as_bytes()))
            }
            false => query,
        };
        Ok(format!("#/{}?v={FORMAT}{query}{END}", self.scenario.protocol.spec.id))
    }

    fn query(&self) -> String {
        let Link { scenario, place, .. } = self;
        let spec = scenario.protocol.spec;
        let mut query = String::new();
        let mut put =
            |key: &str, value: Option<String>| query.extend(value.map(|value| format!("&{key}={}", escape(&value))));
        let list = |items: Vec<String>| (!items.is_empty()).then(|| items.join(","));
        let fixes = |fixes: Set| spec.fix_ids(fixes).join(",");
        put("mode", Some(self.mode.id().into()));
        match &self.lesson {
            Some((LessonSource::BuiltIn(id), _)) => put("lesson", Some(id.clone())),
            Some((LessonSource::Text(text), _)) => put("text", Some(text.clone())),
            None => {}
        }
        if let Some((_, Bookmark { beat, answers })) = &self.lesson {
            put("beat", Some((beat + 1).to_string()));
            put("answers", list(answers.iter().map(|(beat, option)| format!("{}:{}", beat + 1, option + 1)).collect()));
        }
        put("title", scenario.title.clone());
        put("fixes", (!scenario.fixes.is_empty()).then(|| fixes(scenario.fixes)));
        put("against", self.against.map(fixes));
        put(
            "config",
            list(scenario.config.given().iter().map(|(setting, value)| format!("{}:{value}", setting.key)).collect()),
        );
        let bounds = self.bounds.pairs().into_iter().filter(|pair| !Bounds::new(spec).pairs().contains(pair));
        put("bounds", list(bounds.map(|(key, cap)| format!("{key}:{cap}")).collect()));
        put("steps", list(scenario.steps.clone()));
        put("at", (place.line < scenario.steps.len()).then(|| format!("{}.{}", place.line, place.offset)));
        for steps in &self.others {
            put("other", Some(steps.join(",")));
        }
        put("branch", (!self.others.is_empty()).then(|| self.branch.to_string()));
        query
    }

    fn read(&mut self, key: &str, value: &str) -> Result<(), String> {
        let spec = self.scenario.protocol.spec;
        let number = |text: &str| {
            decimal(text)
                .and_then(|number| usize::try_from(number).ok())
                .ok_or(format!("{} is not a number", quoted(text)))
        };
        let index = |text: &str| number(text).map(|ordinal| ordinal.saturating_sub(1));
        let items = Scenario::split_steps(value);
        let pairs = items.iter().map(|item| item.split_once(':').unwrap_or((item, "")));
        match key {
            "mode" => self.mode = Mode::parse(value)?,
            "title" => self.scenario.title = Some(value.to_owned()),
            "fixes" => self.scenario.fixes = spec.fix_set(&items)?,
            "against" => self.against = Some(spec.fix_set(&items)?),
            "config" => pairs.into_iter().try_for_each(|(key, value)| self.scenario.config.set(key, value))?,
            "bounds" => pairs.into_iter().try_for_each(|(key, value)| self.bounds.set(key, value))?,
            "steps" => self.scenario.steps = items,
            "at" => {
                let (line, offset) = value.split_once('.').unwrap_or((value, "0"));
                self.place = Place { line: number(line)?, offset: number(offset)? };
            }
            "lesson" => self.lesson = Some((LessonSource::BuiltIn(value.to_owned()), Bookmark::default())),
            "text" => self.lesson = Some((LessonSource::Text(value.to_owned()), Bookmark::default())),
            "beat" => self.bookmark()?.beat = index(value)?,
            "answers" => {
                for (beat, option) in pairs {
                    self.bookmark()?.answers.push((index(beat)?, index(option)?));
                }
            }
            "other" if self.others.len() >= 1000 => return Err("there are over 1,000 branches".into()),
            "other" => self.others.push(items),
            "branch" => self.branch = number(value)?,
            _ => {}
        }
        Ok(())
    }

    fn bookmark(&mut self) -> Result<&mut Bookmark, &'static str> {
        self.lesson.as_mut().map(|lesson| &mut lesson.1).ok_or("it needs a lesson before it")
    }
}

impl Route {
    /// With its `#`. Where all the branches would pass the limit on text, only the present one is kept.
    pub fn to_fragment(&self) -> Result<String, Problem> {
        match self {
            Route::Home => Ok("#/".into()),
            Route::Protocol(protocol) => Ok(format!("#/{}", protocol.spec.id)),
            Route::Run(link) => {
                link.to_fragment().or_else(|_| Link { others: Vec::new(), ..(**link).clone() }.to_fragment())
            }
        }
    }

    /// Reads a whole address, or only its fragment.
    pub fn parse(address: &str) -> Result<Route, Problem> {
        read_route(address).map_err(|cause| Problem::new(cause).within("the link"))
    }
}

fn read_route(address: &str) -> Result<Route, String> {
    let fragment = address.trim().split_once('#').map_or("", |(_, fragment)| fragment);
    if fragment.len() > MAX_TEXT + LONGEST_PLAIN {
        return Err("it is over the limit of 1 MB".into());
    }
    let (path, query) = fragment.split_once('?').map_or((fragment, None), |(path, query)| (path, Some(query)));
    let path = path.trim_matches('/');
    if path.is_empty() && query.is_none() {
        return Ok(Route::Home);
    }
    let protocol = CATALOG.find(path)?;
    let Some(query) = query else { return Ok(Route::Protocol(protocol)) };
    let version = query.split('&').find_map(|pair| pair.strip_prefix("v=")).and_then(decimal);
    document::check_format(version.unwrap_or(1))?;
    // Chat tools take the punctuation after a link for part of it.
    let query = query.trim_end_matches(['.', ',', ')', '>', ']', '!', ';']).strip_suffix(END).ok_or(format!(
        "it has been cut short, as chat tools do to long ones. A whole link ends in \"{END}\"; ask for it again, or for the run as a file"
    ))?;
    let unpacked = query.split_once("&z=").map(|(_, packed)| inflate(packed)).transpose()?;
    let mut link = Link::of(Scenario::new(protocol));
    for pair in unpacked.as_deref().unwrap_or(query).split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let key = KEYS[find("part", key, KEYS)?];
        unescape(value).and_then(|value| link.read(key, &value)).map_err(|cause| format!("{key}: {cause}"))?;
    }
    Ok(Route::Run(Box::new(link)))
}

fn inflate(packed: &str) -> Result<String, String> {
    let damaged = || "its compressed part is damaged; a piece may be missing".to_owned();
    match packing::unpack(packed, MAX_TEXT) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| damaged()),
        Err(Fault::TooLong) => Err("it unpacks to more than the limit of 1 MB".into()),
        Err(Fault::Damaged) => Err(damaged()),
    }
}

fn escape(value: &str) -> String {
    let mut escaped = String::with_capacity(value.len());
    for byte in value.bytes() {
        match byte {
            b' ' => escaped.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.,:;/".contains(&byte) => escaped.push(byte.into()),
            _ => escaped += &format!("%{byte:02X}"),
        }
    }
    escaped
}

fn unescape(value: &str) -> Result<String, String> {
    let (mut bytes, mut rest) = (Vec::with_capacity(value.len()), value.bytes());
    let broken = || "it has a broken % escape".to_owned();
    while let Some(byte) = rest.next() {
        let mut digit = || rest.next().and_then(|digit| char::from(digit).to_digit(16)).ok_or_else(broken);
        bytes.push(match byte {
            b'+' => b' ',
            b'%' => (digit()? * 16 + digit()?) as u8,
            _ => byte,
        });
    }
    String::from_utf8(bytes).map_err(|_| broken())
}
