"""Turn the formulas of one sentence into links, and into what is in force after it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....notation.syntax.symbols import SIGNS
from ....notation.syntax.words.parts import DOTS
from ...sources import Source
from ..tokens import Token
from . import words
from .cutting import Link, Maths
from .names import INDICES, NAME, NAMES, defined_by, is_bound, subjects_of, symbols_of
from .reasons import reasons_of
from .rivals import are_rivals
from .scope import A_KIND, A_SIGN, Draft, Entry, Part, Scope
from .sentences import CONDITIONS, INTRODUCING, Said

_LISTED = re.compile(rf"(?:\\\{{)? ?(\w+) ?,(?:[\w ]+,){{0,2}} ?{DOTS} ?,? ?([^,]*?) ?(?:\\\}})?")
_ENDS = {"": "=", "le": r"\le", "lt": "<", "lelt": "<", "ge": r"\ge", "gt": ">", "gegt": ">"}
_ENDS |= {"preceq": r"\preceq", "succeq": r"\succeq"}
_A_TAG = re.compile(r"(?:^|(?<![_^])[-+=] ?)\{?(\[\d\]|\((?:\d|[iI]+|\*+|\\star)\))")
_COUNTS = re.compile(r"([ijkmnt]) = (\d|\1 ?\+ ?1)")
_DUMMIES = frozenset("abuvxyz")
_MARK_IT = "to have it checked, mark it with `% omd: given` and its conditions"


@dataclass
class Sentence:
    kind: str  # of the environment that it stands in, or `text`
    part: Part
    scope: Scope
    source: Callable[[Token], Source]
    prose: str
    cited: list[str]
    last_side: str  # of the display before
    stated: list[Entry] = field(default_factory=list)
    conditions: list[Entry] = field(default_factory=list)  # these end with it
    saids: list[Said] = field(default_factory=list)

    def take(self, saids: list[Said]) -> None:
        self.saids = saids
        self._settle_roles(saids)
        governed = self._governed(saids)
        for said in saids:  # a displayed condition that qualifies nothing is still a link
            is_idle = all(said is not x and said not in y for x, y in governed)
            if said.maths and said.maths.is_display and is_idle:
                replace(self, scope=Scope(), stated=[])._assume(said, [])
        for (said, conditions), (following, _) in pairwise([*governed, *governed[-1:]]):
            if said.role in INTRODUCING:
                self._assume(said, conditions)
                continue
            outer, before = self.scope, len(self.stated)
            self.scope = Scope(outer.entries) if conditions else outer
            for condition in conditions:
                self._assume(condition, condition.ranges)
            own, self.stated = self.stated[before:], self.stated[:before]
            self.conditions += own
            self._claim(said, own)
            for entry in self.stated[before:] if "iff" in (said.joint, following.joint) else ():
                entry.kind, entry.links = entry.kind.replace("line", "hypothesis"), ()
                self.conditions.append(entry)  # only the next formula of the chain may suppose it
            if conditions and self.kind != "result":
                outer.entries += self.stated[before:]
            self.scope = outer
        if self.kind == "proof" and words.AN_INSTANCE.match(self.prose):  # for this sentence only
            self.scope.forget([x for x in self.stated if x.key and re.search(r"= -?\d+$", x.text)])

    def _role(self, said: Said, is_last: bool) -> str:
        """What the words leave open, the environment decides."""
        role, kind, links = said.role, self.kind, said.maths.links if said.maths else []
        is_display = bool(said.maths and said.maths.is_display and not said.maths.is_aside)
        is_small = not said.maths or said.maths.is_small
        named = _definition(links[0]) if links and links[0].relation.text == "=" else None
        if kind in ("assumption", "algorithm", "definition"):
            is_main = role not in CONDITIONS or (is_display and kind == "definition")
            if kind == "definition" and said.joint:  # the x = 0 of `|x| = 0 iff x = 0`
                return "if"
            return role if not is_main else "suppose" if kind == "assumption" else "let"
        is_defined = named and any(x.key == named[0] for x in self.scope.entries)
        is_known = is_defined and "(" in links[0].left
        is_known = is_known or (  # as in `where x < 1 by Lemma 2`, of an x that is there already
            any(x.relation.text not in ("=", r"\in") for x in links)
            and said.is_trailing
            and not said.is_a_noun
            and any(x.subjects & _about(said) - INDICES for x in self.scope.entries)
        )
        if role == "where" and kind == "proof" and (is_known or not (named or is_small)):
            return "since"
        is_a_chain = is_display and not named and len(links) > 1 + (is_small or role == "suppose")
        is_a_chain |= is_display and role in ("let", "for") and any(map(_is_recursive, links[:1]))
        if is_display and links and not links[0].defines and "such that" not in self.prose:
            is_a_chain |= not self._named_before(said).isdisjoint(subjects_of(links[0].left))
        if is_a_chain and kind != "result" and role in (*INTRODUCING, *[""] * (kind == "proof")):
            return "then"  # whatever word has come before it
        is_a_rule = named and "•" in named[0] and not links[1:] and words.A_RULE.match(self.prose)
        is_chosen = named and (links[0].defines or (kind == "result" and is_display))
        if (role == "for" and is_chosen) or (role == "goal" and is_a_rule):
            return "where"
        if role in (*INTRODUCING, "goal"):
            return role
        is_a_remark = role == "since" or not (role or links or is_last)
        if kind == "result" and not is_display and is_a_remark:
            return "where"
        if kind == "text" and not (named or role or links[1:]) and "update rule" in self.prose:
            return "where"  # such a rule may be implicit
        if not named:
            return "where" if kind in ("text", "aside") and not (role or links) else role
        is_new = not (links[1:] or is_defined)
        is_unheard = not any(_about(said) & x.free for x in self.scope.entries)
        is_unheard &= not any(links[0].left in x.text for x in self.part.conclusions)
        defines = (
            links[0].defines,
            is_new and (said.is_a_noun or (not named[1] and words.A_CHOICE.search(self.prose))),
            is_a_rule and (role != "then" or kind == "text"),
            kind == "result" and is_new and not (role or is_display or is_last),
            kind == "proof" and is_new and is_unheard and not role,
            kind in ("text", "aside") and (not role or (is_new and named[1] and role != "then")),
        )
        return "where" if any(defines) else role

    def _named_before(self, said: Said) -> set[str]:
        """What the words of this sentence have just defined, and a display cannot again."""
        inline = (x.maths for x in self.saids[: self.saids.index(said)] if x.maths)
        links = (x.links[0] for x in inline if not x.is_display and x.links[0].relation.text == "=")
        return {x for link in links for x in subjects_of(link.left) if x[-1] != "_"}

    def _settle_roles(self, saids: list[Said]) -> None:
        formulas = [x for x in saids if x.maths]
        for earlier, later in pairwise(formulas):
            is_argued = later.maths and (later.maths.is_display or later.joint == "implies")
            is_argued = is_argued and self.kind == "proof"
            is_argued = is_argued or (later.joint == "entails" and self.kind != "result")
            if later.joint and not is_argued and earlier.role not in INTRODUCING:
                earlier.role, earlier.is_trailing = "if", False
        for said in saids:
            said.role = self._role(said, not formulas or said is formulas[-1])

    def _governed(self, saids: list[Said]) -> list[tuple[Said, list[Said]]]:
        """In the order in which they hold, each with the conditions that are for it alone."""
        found: list[tuple[Said, list[Said]]] = []
        leading, clause = list[Said](), 0  # where the latest clause begins
        last = max((at for at, x in enumerate(saids) if x.role not in CONDITIONS), default=0)
        for at, (previous, said) in enumerate(pairwise([*saids[:1], *saids])):
            follows = said.is_trailing or (at > last and previous.role == "since")
            if said.role in CONDITIONS and follows and found:
                for _, conditions in found[clause:]:
                    conditions.append(said)
            elif said.role in CONDITIONS:
                if previous.role not in CONDITIONS:
                    kept = [x for x in leading if x.role != "if"]
                    leading = [x for x in kept if not _about(x) & _about(said)]
                leading.append(said)
            elif said.is_trailing:
                found.insert(clause, (said, []))
                clause += 1
            else:
                is_same = previous.role == said.role not in INTRODUCING and not previous.is_trailing
                clause = clause if is_same else len(found)
                found.append((said, list(leading)))
        # `For any x,` goes on to hold in a proof, and so does a condition that nothing follows.
        is_argued = self.kind == "proof" and any(x.role not in INTRODUCING for x, _ in found)
        is_heading = not found and re.search(r"^\W*case|\$\W*$|\bconsider|:\s*$", self.prose, re.I)
        is_shown = any(x.maths and x.maths.is_display for x, _ in found)
        ranges = [x for x in leading if _is_arbitrary(x) and (is_shown or _about(x) <= INDICES)]
        kept = list(leading) if is_heading else ranges * is_argued
        # A letter of the theorem is lent to one sentence only.
        fixed = [x for x in self.part.setting if x.part is self.part and not x.is_range]
        taken = frozenset[str]().union(*(x.subjects for x in fixed if x.kind == "hypothesis"))
        kept *= not any(x.role == "all" and _about(x) & taken - INDICES for x in kept)
        is_led = is_argued or re.match(r"(?i)\W*(for|if|when)", self.prose)
        kept *= self.kind in ("proof", "result") and bool(is_led)
        found = [(x, [y for y in ys if y not in kept]) for x, ys in found]
        return [*((x, x.ranges) for x in kept), *found]

    @property
    def _names_a_witness(self) -> bool:
        """Which the lines after it are about. A constant may change from one line to the next."""
        hedges = words.HEDGE.findall(self.prose)
        return len(hedges) == 1 and not re.search(r"constant|\bno\b", self.prose)

    def _state(self, entry: Entry) -> None:
        self.scope.add(entry)
        self.stated.append(entry)

    def _assume(self, said: Said, conditions: list[Said]) -> None:
        subjects, is_any = _about(said), _is_arbitrary(said)
        ranges = [*filter(_is_arbitrary, conditions)]
        ranges = [x for x in ranges if x.role == "all" or _about(x) <= INDICES]
        limits = [x for x in conditions if x in ranges or x.role == "if"]
        for condition in (x for x in conditions if x not in limits):
            self._assume(condition, [])
        model = Entry("hypothesis", "", self.source(said.token), self.part, subjects)
        model.general = frozenset[str]().union(*map(_about, ranges))
        model.provided = tuple(text for x in limits for text in _wording(x))
        is_member = not said.maths or said.maths.links[0].relation.text == r"\in"
        is_new = said.role == "let" and is_member and not (said.unknown or subjects & model.general)
        model.is_range = is_any or (is_new and bool(said.maths) and self.kind == "proof")
        is_anew = (is_any or is_new) and not (said.maths and said.maths.is_given)
        if is_anew and not any(x.subjects & subjects for x in self.stated):
            is_plain = all(x[-1] not in "*_" for x in subjects)
            self.scope.introduce(subjects, said.role == "all" and is_plain)
        # Under a condition in words, or of what is chosen anew each time, it says less.
        hedge = words.HEDGE if ranges and re.search(r"all.*exist", self.prose) else words.BY_CHANCE
        is_named = self.kind == "result" and said.is_a_noun  # whatever the conditions
        is_vague = said.is_unsure or (any(x.unknown for x in limits) and not is_named)
        is_vague |= said.role == "suppose" and bool(hedge.search(self.prose))
        if said.role != "all" and not limits:
            self._end_rivals(said, is_new and bool(said.maths))
        for entry in self._defined(said, model) if said.maths else self._described(said, model):
            self._state(entry.as_gap("may not always hold") if is_vague else entry)

    def _end_rivals(self, said: Said, is_new: bool) -> None:
        """An earlier `let` ends with one that does not go with it. That of a theorem does not."""
        subjects, texts, is_firm = _about(said), _wording(said), said.role in ("let", "suppose")
        is_anew = is_firm and bool(said.maths) and (is_new or bool(words.ANEW.search(self.prose)))
        is_anew &= not re.search(r"also|further|moreover|in addition|additionally", self.prose)
        is_denied = is_firm and re.search(r"non-?convex|not necessarily", said.unknown)
        # `Set z = x` gives z a value, which need not be in the range that it had.
        link = said.maths.links[0] if said.maths and self.kind == "proof" else None
        is_set = bool(link and link.relation.text == "=" and _definition(link))
        is_set &= said.role in ("let", "where") and not said.is_trailing
        is_set &= bool(words.A_TRIAL.search(self.prose))
        fixed = () if is_set and link and re.fullmatch(NAME, link.right) else self.part.setting

        def is_ended(old: Entry) -> bool:
            if any(are_rivals(old.text, x, is_firm) for x in texts):
                return True
            if not old.subjects or old.subjects != subjects or old.key:
                return False
            is_passing = old.part.kind == "text" or self.kind == "proof"
            is_a_kind = A_KIND.search(old.text) and not all(map(A_KIND.search, texts))
            is_a_range = old.kind == "gap" or re.search(r"[<>]|\\[lg]e|\\in ?[\[(]", old.text)
            return bool(
                (is_set and is_a_range and not A_SIGN.match(old.text))
                or (is_denied and "convex" in old.text)
                or (is_anew and is_passing and not is_a_kind and " is " not in old.text)
            )

        others = (x for x in self.scope.entries if x.kind != "gap" or (is_set and x.is_in_words))
        others = (x for x in others if x.kind != "line" and x.text not in ("", *texts))
        others = (
            x for x in others if not (x.is_declared or x.provided or x in fixed or x in self.stated)
        )
        self.scope.withdraw([*filter(is_ended, others)])

    def _described(self, said: Said, model: Entry) -> list[Entry]:
        indices = symbols_of(" ".join((said.subject, *said.declarations))).indices
        model.general |= indices & INDICES - self.part.particular
        found = [replace(model, text=text) for text in said.declarations or [""] * model.is_range]
        for entry in (x for x in found if x.kind != "line"):
            entry.key = "norm" * entry.text.startswith(r"\|\cdot")  # the next one replaces it
            if " = " in entry.text and (named := defined_by(entry.text.partition(" = ")[0])):
                entry.kind, (entry.key, entry.general) = "definition", named
        defined = (x.subjects for x in self.scope.entries if x.key)
        is_defined = self.cited or any(x & model.subjects for x in defined)
        if said.unknown and not (is_defined and words.NAMES_A_RULE.search(said.unknown)):
            why = f"{model.source} describes {said.subject} in words: {said.unknown[:80]}"
            gap = Entry("gap", why.replace("$", ""), model.source, self.part, model.subjects)
            found.append(replace(gap, is_in_words=True))
        return found

    def _defined(self, said: Said, model: Entry) -> list[Entry]:
        """What follows a definition in its chain is argued."""
        assert said.maths
        links, drafts, found = said.maths.links, list[Draft](), list[Entry]()
        if self.kind == "algorithm" and _COUNTS.fullmatch(links[0].text):
            return []
        for at, link in enumerate(links):
            is_choice = link.relation.text == r"\in" and re.search(r"\\partial|arg\W*m", link.right)
            may_define = link.defines or (not at and (link.relation.text == "=" or is_choice))
            is_small = is_bound(link.left, link.right)
            is_a_step = said.role not in CONDITIONS and not is_small
            is_a_range = said.maths.is_aside and is_small and not link.defines
            is_shown = said.maths.is_display and not is_a_range
            draft = self._draft(link, drafts, is_shown or (is_a_step and self.kind == "proof"))
            draft.is_assumed = True
            draft.gaps += (x[0] for x in words.IS_NOT_SURE.finditer(self.prose))  # if it is marked
            entry = replace(model, source=draft.source, links=(draft,))
            if may_define and said.role != "if" and (named := _definition(link)):
                entry.kind, entry.key = "definition", named[0]
                entry.subjects = subjects_of(link.left)
                is_hypothesis = said.role == "suppose" and self.kind == "proof"
                # `x_t = 0` may be said of one t.
                is_one = not (named[1] & symbols_of(link.right).free or self._chooses(said, link))
                entry.general = named[1] & model.general if is_hypothesis or is_one else named[1]
            own = [replace(entry, text=text) for text in _texts(link)]
            is_assigned = link.defines and link.left in link.right  # as `x \gets x + 1`
            is_assigned |= self.kind == "algorithm" and link.relation.text == "="
            is_unclear = is_assigned and not entry.key and said.role not in CONDITIONS
            # In `put x = y and z = x`, the second x is the old one.
            renaming = re.compile(rf"{re.escape(link.right)} = {NAME}")
            is_swapped = any(renaming.fullmatch(x.text) for x in self.stated if x.key)
            if is_unclear := is_unclear or not link.left or (is_swapped and self.kind == "proof"):
                self.scope.introduce(subjects_of(link.left), False)
            is_unclear |= any(map(words.ANOTHER_RELATION.fullmatch, link.noted("remark")))
            found += [x.as_gap("is not read") for x in own] if is_unclear else own
            following = links[at + 1 : at + 2]
            is_argued = any(not x.defines and x.relation.text != r"\in" for x in following)
            if entry.key and said.role != "suppose" and is_argued:
                for entry in found:
                    self._state(entry)
                self._argue(said.maths, links[at + 1 :], drafts, [], "")
                return []
        return found

    def _chooses(self, said: Said, link: Link) -> bool:
        is_set = said.role in ("let", "suppose") or words.A_TRIAL.search(self.prose)
        return link.defines or bool(is_set and not re.search("such that|case", self.prose))

    def _claim(self, said: Said, conditions: list[Entry]) -> None:
        conclusion = self.prose.split(" then ")[-1]
        hedge = words.BY_CHANCE.search(self.prose) or words.HEDGE.search(conclusion)
        doubt = f"it is qualified by `{hedge[0].strip('$, ')}`" if hedge else ""
        doubt = "it is a goal, not a step" if said.role == "goal" else doubt
        if said.maths:
            first = len(self.stated)
            dummies = self._dummies(said)
            self._argue(said.maths, said.maths.links, [], conditions, doubt, dummies)
            is_a_hint = dummies or (said.is_trailing and not said.maths.is_small)
            for entry in self.stated[first:]:
                entry.must_hold = bool(is_a_hint) and entry.kind == "line"
        elif self.kind != "result" and (said.declarations or said.role == "since"):
            model = Entry("line", "", self.source(said.token), self.part, _about(said))
            for entry in self._described(said, model):
                about = (x for x in self.scope.entries if x.subjects >= model.subjects)
                known = (x.text for x in about if x.kind == "hypothesis" and not x.provided)
                if any(entry.text.rpartition(" is ")[2] in x for x in known):
                    continue
                if self.kind != "proof" or doubt or said.is_unsure or entry.kind == "gap":
                    self._state(entry.as_gap("is only asserted"))
                else:
                    self._state(self._line(entry.text, entry.source, [], conditions))

    def _dummies(self, said: Said) -> frozenset[str]:
        """The x of `using 1 + x \\le e^x`, which the formulas that it explains do not have."""
        others = [x.maths.text for x in self.saids if x.maths and x.role in ("", "then")]
        if not (said.maths and said.role == "since" and others):
            return frozenset()
        used = " ".join([*others, *(x.text for x in self.scope.entries if x.kind == "line")])
        return (symbols_of(said.maths.text).free & _DUMMIES) - symbols_of(used).free

    def _argue(
        self,
        maths: Maths,
        links: list[Link],
        drafts: list[Draft],
        conditions: list[Entry],
        doubt: str,
        dummies: frozenset[str] = frozenset(),
    ) -> None:
        lines, whole, start = list[Entry](), list[Entry](), len(drafts)
        is_claimed = words.IS_CLAIMED.search(self.prose)
        reasons = reasons_of(links, self.prose, self.cited)
        for at, link in enumerate(links):
            if note := next(filter(words.ANOTHER_RELATION.fullmatch, link.noted("remark")), ""):
                doubt = f"it is qualified by `{note}`"
            if not link.left and maths.is_display and self.last_side:
                link.left, doubt = self.last_side, doubt or "it may not continue the last display"
            is_listed = maths.is_display or self.kind in ("proof", "result")
            draft = self._draft(link, drafts, is_listed, *reasons[at])
            draft.entries += (*lines, *whole) if self.kind != "result" and not doubt else ()
            draft.is_conclusion = self.kind == "result"
            if link.defines and link.left not in link.right:
                draft.is_assumed, draft.is_conclusion = True, False
                entry = Entry("definition", draft.text, draft.source, self.part, links=(draft,))
                entry.key, entry.general = _definition(link) or ("", frozenset())
                entry.subjects = subjects_of(link.left)
                self._state(entry)
                continue
            starts_again = at and any(x.startswith("Case") for x in link.noted("remark"))
            if not link.left or not link.right or maths.is_ambiguous or starts_again:
                draft.unread = (
                    "it is not clear what its sides are: close each bracket, and give it a row"
                )
            elif _A_TAG.search(draft.text):
                draft.unread = "a tag stands for a term in it: give that term a name"
            elif doubt and len(links) == 1 and not ("goal" in doubt and is_claimed):
                draft.unread = f"{doubt}: {_MARK_IT}"
            draft.gaps += [doubt] * bool(doubt)
            lines.append(self._line(draft.text, draft.source, [draft], conditions, dummies))
            kinds = {SIGNS.get(x.relation.text, ("", "?"))[1] for x in links[: at + 1]} - {"eq"}
            sign = _ENDS.get("".join(sorted(kinds))) if at else ""
            text = f"{links[0].left} {sign} {link.right}"
            whole = [self._line(text, draft.source, drafts[start:], conditions, dummies)]
            whole *= bool(sign)
        is_vague = doubt or (self.kind != "result" and any(x.kind == "gap" for x in conditions))
        for line in (*lines, *whole):
            if self.kind == "proof" and words.OF_A_WITNESS.search(doubt) and self._names_a_witness:
                self._state(replace(line, general=frozenset()))
            is_sure = not is_vague and not any(x.unread for x in line.links)
            if self.kind != "result":
                self._state(line if is_sure else line.as_gap("may hold here"))
            elif is_sure:
                self.stated.append(line)  # for those that cite it, and never for its own proof

    def _line(
        self,
        text: str,
        source: Source,
        links: list[Draft],
        conditions: list[Entry],
        dummies: frozenset[str] = frozenset(),
    ) -> Entry:
        general, ranges = self.scope.generality(text, dummies)
        line = Entry("line", text, source, self.part, frozenset(), general, ranges, "", (*links,))
        idle = INDICES - line.free  # the range of such an index is for another formula
        own = (x for x in conditions if not (x.is_range and x.subjects and x.subjects <= idle))
        return line.under(x.as_a_condition for x in own if x.text and x.kind != "gap")

    def _draft(
        self, link: Link, drafts: list[Draft], is_listed: bool, why: str = "", *cited: str
    ) -> Draft:
        source, remarks = self.source(link.relation.token), link.noted("remark")
        draft = Draft(link.text, source, self.part, (*self.scope.entries,), drafts)
        draft.reason = "; ".join([*(x for x in remarks if len(x) > 5), why])
        draft.labels, draft.cited = link.noted("label"), [*link.noted("reference"), *cited]
        draft.offset = link.relation.token.offset
        draft.mentioned = [*self.cited, *self.part.uses[-6:]]
        unread = [x for x in remarks if re.search(r"[<>=]|\\[lg]e|\\in|citat", x)]
        unread *= not link.noted("reference")  # then its formulas only say how that is used
        unread += [found[0] for found in words.UNRESOLVED.finditer(draft.reason)]
        draft.gaps = [f"its reason `{x}` is not resolved" for x in unread]
        drafts.append(draft)
        self.part.drafts += [draft] * (is_listed and not link.is_listed)
        link.is_listed |= is_listed
        return draft


def _about(said: Said) -> frozenset[str]:
    """The names that it is about: the `x` of `0 < x \\le y`."""
    if not said.maths:
        return subjects_of(said.subject)
    links = said.maths.links
    sides = [x.right for x in links[:-1]] + [links[0].left, links[-1].right]
    return next((subjects_of(x) for x in sides if NAMES.fullmatch(x)), frozenset())


def _is_arbitrary(said: Said) -> bool:
    if not said.maths:
        return said.role == "all"
    ranges = (x.relation.text != "=" or _LISTED.fullmatch(x.right) for x in said.maths.links)
    return said.role in ("all", "for") and all(ranges) and bool(_about(said))


def _definition(link: Link) -> tuple[str, frozenset[str]] | None:
    """Not `x = x + 1`, `i = 1, ..., n` or `f(y) = 0`, which is about one y."""
    left, right, found = link.left, link.right, defined_by(link.left)
    is_circular = left in re.findall(NAME, right) or ("(" in left and left in right)
    is_circular |= _is_recursive(link)
    arguments = found[1] - symbols_of(left).indices if found and not link.defines else None
    if (arguments and arguments.isdisjoint(symbols_of(right).stems)) or _LISTED.fullmatch(right):
        return None
    return None if is_circular and not re.search(r"min|max|sup|inf", right) else found


def _is_recursive(link: Link) -> bool:
    """As `f(y) = f(x) + 1`, which compares two values of a function."""
    head = re.match(rf"{NAME}\(", link.left)
    return bool(
        head and not link.defines and re.search(rf"(?<!\w){re.escape(head[0])}", link.right)
    )


def _texts(link: Link) -> list[str]:
    listed = _LISTED.fullmatch(link.right) if link.relation.text in ("=", r"\in") else None
    if not listed or not listed[1].isdigit() or not re.fullmatch(r"[a-z](, ?[a-z])*", link.left):
        return [link.text]
    ends = [r"\in \mathbb{Z}", rf"\ge {listed[1]}", *[rf"\le {listed[2]}"] * bool(listed[2])]
    return [f"{link.left} {end}" for end in ends]


def _wording(said: Said) -> list[str]:
    links = said.maths.links if said.maths else []
    return [*said.declarations, *(x for link in links for x in _texts(link))]
