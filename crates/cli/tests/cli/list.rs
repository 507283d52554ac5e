use faultscope_protocols::CATALOG;

use crate::support::faultscope;

#[test]
fn list_names_every_fix_step_property_setting_and_bound() {
    faultscope("list", "").assert_prints(0, &CATALOG.ids());
    for spec in CATALOG.0.iter().map(|protocol| &protocol.spec) {
        let names = (spec.fixes.iter().map(|fix| &*fix.id))
            .chain(spec.verbs.iter().map(|verb| &*verb.name))
            .chain(spec.properties.iter().map(|property| &*property.id))
            .chain(spec.settings.iter().map(|setting| &*setting.key))
            .chain(spec.bounds.iter().map(|bound| &*bound.key));
        faultscope(&format!("list {}", spec.id), "").assert_prints(0, &names.collect::<Vec<_>>());
    }
}
