//! A RON file as a tree of spans. It holds no text of its own, and so costs little however large the file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lexer::Bracket;
use crate::base::problem::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Word,
    String,
    Group(Bracket),
}

/// A value, with the key that it stands under.
pub struct Element {
    pub key: Range<u32>,
    /// A word or a string itself, or the name before a group.
    pub head: Range<u32>,
    pub end: u32,
    /// The position of the first element that is not inside this one.
    pub next: u32,
    pub form: Form,
    /// The element has a mistake that was reported, and the file is read without it.
    pub is_dropped: bool,
}

pub struct Tree<'a> {
    pub text: &'a str,
    pub file: u32,
    /// In file order. The first is the root.
    pub elements: Vec<Element>,
    /// What is read in place of the token that starts at each offset.
    pub respelt: FxHashMap<u32, String>,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    pub id: usize,
}

impl Tree<'_> {
    pub fn node(&self, id: usize) -> Node<'_> {
        Node { tree: self, id }
    }

    /// The span covers whole characters, since a mistyped bracket or quote may take several bytes.
    pub fn span(&self, range: Range<u32>) -> Span {
        let start = self.text.floor_char_boundary(range.start as usize);
        let end = self.text.ceil_char_boundary(range.end as usize).max(start);
        Span { file: self.file, offset: start as u32, length: (end - start) as u32 }
    }

    fn spelling(&self, token: &Range<u32>) -> &str {
        let respelt = self.respelt.get(&token.start).filter(|_| !token.is_empty());
        respelt.map_or(&self.text[token.start as usize..token.end as usize], String::as_str)
    }
}

impl<'t> Node<'t> {
    pub fn element(self) -> &'t Element {
        &self.tree.elements[self.id]
    }

    pub fn key(self) -> &'t str {
        self.tree.spelling(&self.element().key)
    }

    pub fn head(self) -> &'t str {
        self.tree.spelling(&self.element().head)
    }

    /// The children that have not been dropped.
    pub fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.all_children().filter(|child| !child.element().is_dropped)
    }

    /// The same, or only the one child. That takes no time, however many the others are.
    pub fn children_or_only(self, only: Option<usize>) -> impl Iterator<Item = Node<'t>> {
        let others = if only.is_none() { usize::MAX } else { 0 };
        let only = only.map(|id| self.tree.node(id)).filter(|child| !child.element().is_dropped);
        only.into_iter().chain(self.children().take(others))
    }

    pub fn all_children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let Node { tree, id } = self;
        let within = move |id: usize| (id < self.element().next as usize).then_some(Node { tree, id });
        std::iter::successors(within(id + 1), move |child| within(child.element().next as usize))
    }

    pub fn field(self, name: &str) -> Option<Node<'t>> {
        self.children().find(|child| child.key() == name)
    }

    /// The span of the value. For a string, it leaves out the quotes.
    pub fn span(self) -> Span {
        let element = self.element();
        match element.form {
            Form::String => self.unquoted(&element.head),
            Form::Word | Form::Group(_) => self.tree.span(element.head.start..element.end),
        }
    }

    pub fn key_span(self) -> Span {
        self.unquoted(&self.element().key)
    }

    /// The span of the key and the value together.
    pub fn whole_span(self) -> Span {
        let Element { key, head, end, .. } = self.element();
        self.tree.span(if key.is_empty() { head.start } else { key.start }..*end)
    }

    fn unquoted(self, token: &Range<u32>) -> Span {
        let text = &self.tree.text[token.start as usize..token.end as usize];
        let is_closed = |&fence: &usize| text.len() > fence + 1 && text.ends_with(['"', '#']);
        let fence =
            text.find('"').filter(is_closed).filter(|_| !self.tree.respelt.contains_key(&token.start));
        // A raw string has an `r` before its hashes, and none after.
        self.tree
            .span(fence.map_or(token.clone(), |at| token.start + at as u32 + 1..token.end - at.max(1) as u32))
    }
}
