//! Regular expressions that share their parts, simplified as they are built.

use gi_core::Numbering;

/// An index into [`Expressions`]. Equal expressions have equal indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Expression(usize);

/// The expression of the empty word.
pub(super) const EMPTY: Expression = Expression(0);

/// How tightly an expression holds together, and so where it needs brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Binding {
    Choice,
    Sequence,
    Atom,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Shape {
    Text(Box<str>, Binding),
    Then(Expression, Expression),
    Either(Expression, Expression),
    /// With `*`, `+` or `?` after it.
    Counted(Expression, char),
}

pub(super) struct Expressions {
    shapes: Numbering<Shape>,
    /// About how long each is when written.
    lengths: Vec<usize>,
}

impl Expressions {
    pub fn new() -> Self {
        let empty = Shape::Text("".into(), Binding::Sequence);
        Self { shapes: Numbering::from_iter([empty]), lengths: vec![0] }
    }

    pub fn length(&self, expression: Expression) -> usize {
        self.lengths[expression.0]
    }

    fn shape(&self, expression: Expression) -> &Shape {
        &self.shapes[expression.0]
    }

    fn make(&mut self, shape: Shape) -> Expression {
        let length = match shape {
            Shape::Text(ref text, _) => text.len(),
            Shape::Then(a, b) => self.length(a) + self.length(b),
            Shape::Either(a, b) => self.length(a) + self.length(b) + 1,
            Shape::Counted(a, _) => self.length(a) + 1,
        };
        let (index, is_new) = self.shapes.insert_full(shape);
        self.lengths.extend(is_new.then_some(length));
        Expression(index)
    }

    /// Any one of `symbols`. Only ASCII letters and digits go in square brackets, and without
    /// ranges: the two syntaxes differ on the rest, or it depends on the locale.
    pub fn symbols<'a>(&mut self, symbols: impl IntoIterator<Item = &'a str>) -> Expression {
        let is_plain =
            |text: &&str| matches!(text.as_bytes(), [one] if one.is_ascii_alphanumeric());
        let (plain, others): (Vec<_>, Vec<_>) = symbols.into_iter().partition(is_plain);
        let class = match plain[..] {
            [] => None,
            [only] => Some(only.to_owned()),
            _ => Some(format!("[{}]", plain.concat())),
        };
        let choices: Vec<_> =
            class.into_iter().chain(others.iter().map(|one| escape(one))).collect();
        let binding = match others[..] {
            _ if choices.len() > 1 => Binding::Choice,
            // In the C locale grep repeats only the last byte of a character.
            [only] if only.len() > 1 => Binding::Sequence,
            _ => Binding::Atom,
        };
        self.make(Shape::Text(choices.join("|").into(), binding))
    }

    /// `first`, and then `second`.
    pub fn then(&mut self, first: Expression, second: Expression) -> Expression {
        let (before, last) = self.split_last(first);
        let (head, after) = self.split_first(second);
        let (before, body, after) = match (self.shape(last), self.shape(head)) {
            (_, &Shape::Counted(body, '*')) if body == first => (EMPTY, body, after),
            (_, &Shape::Counted(body, '*')) if body == last => (before, body, after),
            (&Shape::Counted(body, '*'), _) if body == second => (before, body, EMPTY),
            (&Shape::Counted(body, '*'), _) if body == head => (before, body, after),
            _ => return self.join(first, second),
        };
        let at_least_once = self.make(Shape::Counted(body, '+'));
        let front = self.join(before, at_least_once);
        self.join(front, after)
    }

    fn join(&mut self, first: Expression, second: Expression) -> Expression {
        match (first, second) {
            (EMPTY, only) | (only, EMPTY) => only,
            _ => self.make(Shape::Then(first, second)),
        }
    }

    fn split_first(&self, whole: Expression) -> (Expression, Expression) {
        if let Shape::Then(a, b) = *self.shape(whole) { (a, b) } else { (whole, EMPTY) }
    }

    fn split_last(&self, whole: Expression) -> (Expression, Expression) {
        if let Shape::Then(a, b) = *self.shape(whole) { (a, b) } else { (EMPTY, whole) }
    }

    /// `one` or `other`, with what they start or end with written once.
    pub fn either(&mut self, one: Expression, other: Expression) -> Expression {
        let firsts = |whole| [(whole, EMPTY), self.split_first(whole)];
        let lasts = |whole| [(EMPTY, whole), self.split_last(whole)];
        let pairs = |a: [_; 2], b: [_; 2]| [(a[0], b[1]), (a[1], b[0]), (a[1], b[1])].into_iter();
        let same_start = pairs(firsts(one), firsts(other)).find(|(a, b)| a.0 == b.0);
        let same_end = pairs(lasts(one), lasts(other)).find(|(a, b)| a.1 == b.1);
        let (before, one, other, after) = match (same_start, same_end) {
            (Some(((start, one), (_, other))), _) => (start, one, other, EMPTY),
            (_, Some(((one, end), (other, _)))) => (EMPTY, one, other, end),
            _ => (EMPTY, one, other, EMPTY),
        };
        let choice = match (one, other) {
            (EMPTY, only) | (only, EMPTY) => match *self.shape(only) {
                Shape::Counted(body, '+') => self.repeated(body),
                _ => self.make(Shape::Counted(only, '?')),
            },
            _ => self.make(Shape::Either(one, other)),
        };
        let front = self.then(before, choice);
        self.then(front, after)
    }

    /// `body`, any number of times.
    pub fn repeated(&mut self, body: Expression) -> Expression {
        self.make(Shape::Counted(body, '*'))
    }

    /// The text of `whole`, fit to stand between anchors, and how deep its brackets nest.
    pub fn write(&self, whole: Expression) -> (String, usize) {
        enum Task {
            Write(Expression, Binding),
            Put(char),
        }
        let (mut text, mut depth, mut deepest) = (String::new(), 0, 0);
        let mut tasks = vec![Task::Write(whole, Binding::Sequence)];
        while let Some(task) = tasks.pop() {
            let (shape, needed) = match task {
                Task::Write(expression, needed) => (self.shape(expression), needed),
                Task::Put(mark) => {
                    depth -= usize::from(mark == ')');
                    text.push(mark);
                    continue;
                }
            };
            let binding = match shape {
                Shape::Text(_, binding) => *binding,
                Shape::Either(..) => Binding::Choice,
                Shape::Then(..) | Shape::Counted(..) => Binding::Sequence,
            };
            if binding < needed {
                text.push('(');
                tasks.push(Task::Put(')'));
                depth += 1;
                deepest = deepest.max(depth);
            }
            match *shape {
                Shape::Text(ref own, _) => text += own,
                Shape::Then(a, b) => tasks.extend([b, a].map(|one| Task::Write(one, binding))),
                Shape::Either(a, b) => {
                    tasks.extend([
                        Task::Write(b, binding),
                        Task::Put('|'),
                        Task::Write(a, binding),
                    ]);
                }
                Shape::Counted(a, mark) => {
                    tasks.extend([Task::Put(mark), Task::Write(a, Binding::Atom)]);
                }
            }
        }
        (text, deepest)
    }
}

pub(super) fn escape(symbol: &str) -> String {
    let escaped = |c: char| "\\.[{()*+?^$|".contains(c).then_some('\\').into_iter().chain([c]);
    symbol.chars().flat_map(escaped).collect()
}
