use gloo::render::request_animation_frame;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

/// The value; or, with `defer`, the last one until a frame has been painted without the new one.
#[hook]
pub fn use_deferred<T: Clone + PartialEq + 'static>(value: &T, defer: bool) -> T {
    let shown = use_mut_ref(|| value.clone());
    let update = use_force_update();
    if !defer {
        shown.replace(value.clone());
    }
    let behind = (*shown.borrow() != *value).then(|| value.clone());
    let current = shown.borrow().clone();
    use_effect(move || {
        let frame = behind.map(|value| {
            // A timer that is set as a frame begins fires once that frame is painted.
            request_animation_frame(move |_| {
                let catch_up = move || {
                    shown.replace(value);
                    update.force_update();
                };
                Timeout::new(0, catch_up).forget();
            })
        });
        move || drop(frame)
    });
    current
}
