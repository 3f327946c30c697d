//! A partition that is only ever refined.

/// A partition of `0..n` whose sets are ranges of one array.
pub(super) struct Partition {
    elements: Vec<u32>,
    places: Vec<Place>,
    ranges: Vec<Range>,
    touched: Vec<u32>,
}

/// Where an element is.
#[derive(Clone, Copy, Default)]
struct Place {
    set: u32,
    position: u32,
}

/// The elements of a set are at `start..end`, the marked ones at `start..marked`.
#[derive(Clone, Copy)]
struct Range {
    start: u32,
    marked: u32,
    end: u32,
}

impl Partition {
    /// The elements with equal `keys` are in one set.
    pub fn by_key(keys: impl Iterator<Item = u32>) -> Self {
        let mut keyed: Vec<(u32, u32)> = keys.zip(0..).collect();
        keyed.sort_by_key(|&(key, _)| key);
        let (mut places, mut ranges, mut end) =
            (vec![Place::default(); keyed.len()], Vec::new(), 0);
        for members in keyed.chunk_by(|a, b| a.0 == b.0) {
            let start = end;
            for &(_, element) in members {
                places[element as usize] = Place { set: ranges.len() as u32, position: end };
                end += 1;
            }
            ranges.push(Range { start, marked: start, end });
        }
        let elements = keyed.iter().map(|&(_, element)| element).collect();
        Self { elements, places, ranges, touched: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn set_of(&self, element: u32) -> usize {
        self.places[element as usize].set as usize
    }

    pub fn members(&self, set: usize) -> &[u32] {
        let Range { start, end, .. } = self.ranges[set];
        &self.elements[start as usize..end as usize]
    }

    /// Splits each set into the part among `chosen`, which are distinct, and the rest. The
    /// smaller part becomes the new set.
    pub fn refine(&mut self, chosen: impl Iterator<Item = u32>) {
        chosen.for_each(|element| self.mark(element));
        while let Some(set) = self.touched.pop() {
            let Range { start, marked, end } = self.ranges[set as usize];
            let front = Range { start, marked: start, end: marked };
            let back = Range { start: marked, marked, end };
            let (small, large) =
                if marked - start <= end - marked { (front, back) } else { (back, front) };
            self.ranges[set as usize] = large;
            if small.start < small.end {
                for &element in &self.elements[small.start as usize..small.end as usize] {
                    self.places[element as usize].set = self.ranges.len() as u32;
                }
                self.ranges.push(small);
            }
        }
    }

    #[inline]
    fn mark(&mut self, element: u32) {
        let Place { set, position } = self.places[element as usize];
        let range = &mut self.ranges[set as usize];
        if range.end - range.start == 1 {
            return;
        }
        if range.marked == range.start {
            self.touched.push(set);
        }
        let displaced = std::mem::replace(&mut self.elements[range.marked as usize], element);
        self.elements[position as usize] = displaced;
        self.places[displaced as usize].position = position;
        self.places[element as usize].position = range.marked;
        range.marked += 1;
    }
}
