//! The collective operations.

use super::Transport;
use starcube_net::{Encode, Error, Result};
use std::cell::RefCell;
use std::ops::Range;

/// Words that a rank sends in one round of [`Team::deal`], which bounds its buffers.
const ROUND: usize = 1 << 15;

type Fill<'a> = dyn FnMut(&mut [Vec<u64>], usize) -> bool + 'a;
type Take<'a> = dyn Fn(usize, &mut &[u64]) -> Result + 'a;

/// Some consecutive ranks, this one among them, numbered from 0 as members.
/// All members must make the same calls in the same order. With one member the calls cost nothing.
#[derive(Clone, Copy)]
pub struct Team<'a> {
    transport: Option<&'a dyn Transport>,
    first: usize,
    size: usize,
    me: usize,
}

impl<'a> Team<'a> {
    /// This rank by itself.
    pub const ALONE: Self = Self { transport: None, first: 0, size: 1, me: 0 };

    /// Every rank.
    pub fn of(transport: &'a dyn Transport) -> Self {
        Self { transport: Some(transport), first: 0, size: transport.ranks(), me: transport.rank() }
    }

    /// These members, who must include this one.
    pub(super) fn narrowed(self, members: &Range<usize>) -> Self {
        Self { first: self.first + members.start, size: members.len(), me: self.me - members.start, ..self }
    }

    /// This member.
    pub fn me(&self) -> usize {
        self.me
    }

    /// The number of members.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether there is no other member.
    #[inline]
    pub fn is_alone(&self) -> bool {
        self.size == 1
    }

    /// Every member's value, in order.
    pub fn gather<T: Encode>(&self, own: T) -> Result<Vec<T>> {
        if self.is_alone() {
            return Ok(vec![own]);
        }
        let mut message = Vec::new();
        own.write(&mut message);
        self.trade(vec![message; self.size])?.iter().map(|message| read(&mut &message[..])).collect()
    }

    /// Every member's list, joined in order.
    pub fn concat<T: Encode>(&self, own: Vec<T>) -> Result<Vec<T>> {
        if self.is_alone() { Ok(own) } else { Ok(self.gather(own)?.into_iter().flatten().collect()) }
    }

    /// Every member's value, joined in order.
    pub fn reduce<T: Encode>(&self, own: T, join: impl FnMut(T, T) -> T) -> Result<T> {
        if self.is_alone() {
            return Ok(own);
        }
        self.gather(own)?.into_iter().reduce(join).ok_or(Error::Cancelled)
    }

    /// The sum over the members, modulo 2^64.
    pub fn sum(&self, own: u64) -> Result<u64> {
        self.reduce(own, u64::wrapping_add)
    }

    /// Sends each item to the member named with it, and calls `take` with each that comes and its sender.
    /// One sender's items come in order.
    pub fn deal<T: Encode>(
        &self,
        items: impl Iterator<Item = (usize, T)>,
        take: impl FnMut(usize, T),
    ) -> Result {
        self.deal_and_vote(false, items, take).map(drop)
    }

    /// As [`Self::deal`], and returns whether any member's `vote` is yes, with no further message.
    pub(crate) fn deal_and_vote<T: Encode>(
        &self,
        vote: bool,
        mut items: impl Iterator<Item = (usize, T)>,
        mut take: impl FnMut(usize, T),
    ) -> Result<bool> {
        if self.is_alone() {
            items.for_each(|(_, item)| take(0, item));
            return Ok(vote);
        }
        let take = RefCell::new(take);
        let mut fill = |messages: &mut [Vec<u64>], mut room: usize| {
            while room > 0 {
                match items.next() {
                    None => return false,
                    Some((to, item)) if to == self.me => take.borrow_mut()(to, item),
                    Some((to, item)) => {
                        let before = messages[to].len();
                        item.write(&mut messages[to]);
                        messages[to][0] += 1;
                        room = room.saturating_sub((messages[to].len() - before).max(1));
                    }
                }
            }
            true
        };
        self.rounds(vote, &mut fill, &|from, words| read(words).map(|item| take.borrow_mut()(from, item)))
    }

    /// The part of a deal that is the same for all items. `fill` adds about so many words to the messages,
    /// and says whether there may be more. `take` reads one item from a member.
    fn rounds(&self, mut vote: bool, fill: &mut Fill, take: &Take) -> Result<bool> {
        let mut sending = true;
        let mut busy = true;
        while std::mem::take(&mut busy) {
            // A message opens with the number of its items, whether its sender has more, and the vote.
            let mut messages = vec![vec![0, 0, vote.into()]; self.size];
            sending = sending && fill(&mut messages, ROUND.max(256 * self.size));
            messages.iter_mut().for_each(|message| message[1] = sending.into());
            for (from, message) in self.trade(messages)?.into_iter().enumerate() {
                let words = &mut &message[..];
                let (count, more, yes): (u64, bool, bool) = read(words)?;
                (0..count).try_for_each(|_| take(from, words))?;
                busy = busy || more;
                vote = vote || yes;
            }
        }
        Ok(vote)
    }

    /// As [`Self::deal`], and returns the list that came from each member.
    pub fn deal_lists<T: Encode>(&self, items: impl Iterator<Item = (usize, T)>) -> Result<Vec<Vec<T>>> {
        let mut lists: Vec<_> = (0..self.size).map(|_| Vec::new()).collect();
        self.deal(items, |from, item| lists[from].push(item))?;
        Ok(lists)
    }

    fn trade(&self, messages: Vec<Vec<u64>>) -> Result<Vec<Vec<u64>>> {
        match self.transport {
            Some(transport) => transport.all_to_all(self.first..self.first + self.size, messages),
            None => Ok(messages),
        }
    }
}

#[inline]
fn read<T: Encode>(words: &mut &[u64]) -> Result<T> {
    T::read(words).ok_or_else(|| unpackable(std::any::type_name::<T>()))
}

#[cold]
fn unpackable(name: &str) -> Error {
    Error::Unsupported(format!(
        "a {name} cannot pass between ranks; its type needs Packet::pack and Packet::unpack"
    ))
}
