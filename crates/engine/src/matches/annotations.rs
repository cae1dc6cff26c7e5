//! Labels and marks on the points of a position, and other programs' data kept with it.

use std::collections::HashMap;

use super::{History, Match, NodeId};
use crate::base::Sort;
use crate::record::{Annotated, Annotation, Place, Shape};

impl Match {
    /// What the current position carries, if anything.
    #[doc(hidden)]
    pub fn annotation(&self) -> Option<&Annotation> {
        self.history.annotations.get(&self.here())
    }

    /// Changes what the current position carries.
    #[doc(hidden)]
    pub fn annotate(&mut self, change: impl FnOnce(&mut Annotation)) {
        self.history.annotate(self.here(), change);
    }

    /// Writes on a point of the current position; an empty text removes the label.
    #[doc(hidden)]
    pub fn set_label(&mut self, point: &str, text: &str) {
        let label = Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        self.annotate(|annotation| annotation.labels.set(point, label));
    }

    /// Marks a point of the current position, or removes its mark.
    #[doc(hidden)]
    pub fn set_mark(&mut self, point: &str, shape: Option<Shape>) {
        self.annotate(|annotation| annotation.marks.set(point, shape));
    }
}

impl History {
    /// Changes what a position carries. An empty annotation is never kept.
    pub fn annotate(&mut self, node: NodeId, change: impl FnOnce(&mut Annotation)) {
        let annotation = self.annotations.entry(node).or_default();
        change(annotation);
        if annotation.is_empty() {
            self.annotations.remove(&node);
        }
    }

    /// The annotations of the positions that have a place in a record, in the order of their places.
    pub fn placed_annotations(&self, places: &HashMap<NodeId, Place>) -> Vec<Annotated> {
        let place = |(node, with): (&NodeId, &Annotation)| Some(Annotated::new(*places.get(node)?, with.clone()));
        let mut placed: Vec<Annotated> = self.annotations.iter().filter_map(place).collect();
        placed.order_by_key(|annotated| (annotated.at.line, annotated.at.ply));
        placed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use crate::record::Record;

    #[test]
    fn labels_and_marks_stay_with_their_position_through_a_record() {
        let catalog = Catalog::builtin();
        let mut game = Match::builder(catalog.get("gomoku").unwrap()).build().unwrap();
        game.force("h8").unwrap();
        game.seek(0);
        game.branch();
        game.force("a1").unwrap();
        game.set_label("h9", " A ");
        game.set_mark("a1", Some(Shape::Cross));

        let mut game = Match::load(&catalog, &Record::from_json(&game.record().to_json()).unwrap()).unwrap();
        let annotation = game.annotation().unwrap();
        assert_eq!(annotation.labels.get("h9").unwrap(), "A");
        assert_eq!(annotation.marks.get("a1"), Some(&Shape::Cross));
        game.set_label("h9", "");
        game.set_mark("a1", None);
        assert_eq!(game.record().annotations, []);
    }
}
