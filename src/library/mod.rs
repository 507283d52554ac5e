//! One's own courses, lessons and talks, on the front page.

mod course;
mod own_lesson;
mod section;
mod summary;

pub use course::CourseCard;
pub use section::LibrarySection;
