use faultscope_scene::Size;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// The size of an element in CSS pixels, once it is laid out. Its content must not be what decides that size.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<Size> {
    let size = use_state_eq(|| None);
    let set_size = size.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().expect_throw("the node is an element");
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            let size = Size::new(measured.client_width(), measured.client_height());
            set_size.set((size.width > 0).then_some(size));
        });
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *size
}
