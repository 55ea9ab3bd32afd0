"""The stock phrases of mathematical prose. In them, a formula stands between dollars."""

import re


def phrases(text: str) -> re.Pattern[str]:
    """Line breaks and indentation are no part of it, and case is ignored."""
    return re.compile(re.sub(r"\n\s*", "", text), re.IGNORECASE)


# Each group is named after what it makes of the formulas that follow.
CUE = phrases(
    r"""(?<![\w-])(?:(?P<done>(?:easy|easily|straightforward|simple|hard|difficult) to \w+)
    |(?P<denied>(?:not|\w+n't|never|nor|no longer|without(?! loss)|instead of|rather than)
      (?: \w+){0,2}? (?:assum|suppos|requir)\w+|even (?:if|when)|(?:false|not the case) that)
    |(?P<goal>(?:to|will|shall|must|now|first|next|us|'s|'ll|we) (?:\w+ly )?(?:show|prove|establish
      |verify|check|argue|ensure|guarantee)|claim(?: is)? that|we claim|suffices|sufficient|goal
      |we (?:want|need|wish|require|hope)|remains to|whether|unless|cannot|would|no longer|ideally
      |not (?:true|hold|have|necessarily)|<if>)
    |(?P<exists>there (?:\w+ )?(?:exists?|is|are)|for some|we can find)
    |(?P<such>such that|so that|s\.t\.|satisfying|for which|subject to)
    |(?P<suppose>suppose|assume|(?:^|in the |first |second )case(?! of)|w\.?l\.?o\.?g
      |without loss of generality)
    |(?P<let>let(?! us| ?'s)|defined?s?|denoted?s?|(?<!the )(?<!a )(?<!convex )set|put|choose
      |(?<!can )(?<!may )write|take(?! the)|pick|fix|consider|introduce|initiali[sz]e|select|sample)
    |(?P<where>where|here|in which(?! case)|letting|defining|denoting|setting|putting|writing
      |choosing|picking|taking(?! the| expect)|fixing|given(?! by)
      |(?:substituting|plugging(?: in)?)(?=\W*$))
    |(?P<with>with(?! prob| respect| high)|of the form(?=\W*$))
    |(?P<satisfies>satisf(?:y|ies)|obeys?)
    |(?P<have>we (?:(?!\w*not |never|would)\w+ ){0,2}?have|one has|it holds|holds that)
    |(?P<all>for (?:all|any|every|each|(?:an )?arbitrary))
    |(?P<for>(?:for|at)(?=(?: \w+){0,2}\s*$)(?! (?:example|instance|\w+ that))
      |for an?(?=(?: [\w-]+){2,4}\s*$))
    |(?P<if>(?<!only )if(?! we| and only)|when(?:ever)?|provided|as (?:long|soon) as|in case
      |assuming|supposing)
    |(?P<so>thus|hence|therefore|consequently|whence|from which|indeed|moreover|furthermore)
    |(?P<by>(?:as|by|from)(?=\W*$))
    |(?P<since>since|because|using|we used?|uses|fact that|due to|noting
      |recall(?:ing)?|follows from)
    |(?P<then>then|clearly|obviously|evidently|trivially|in particular|note|notice|observe
      |(?:we|one|to|and) (?:(?!\w*not |never|would)\w+ ){0,2}?(?:gets?|obtains?|see|find
      |conclude|deduce|know
      |arrive|derive)|so|impl(?:y|ies|ying)|gives?|giving|yields?|yielding|leads? to|becomes
      |(?<!what )(?<!as )follows|in which case|can (?:be )?(?:re)?writ(?:e|ten)
      |(?:means|shows|showing) that|<implies>)
    |(?P<same><iff>|if and only if|iff|equivalent(?:ly)?|i\.e\.|that is\W*$))(?![\w-])"""
)
BY_CHANCE = phrases(
    r"""with (\w+ )?probability(?! (one|\$1\$))|\bw\.(h\.)?p\b|\bwhp\b|in expectation|eventually
    |(on|under) th(e|is|at) (\w+ )?event|(sufficiently|for) (large|small)|(large|small) enough
    |^\W*(on|under) \$(\\mathcal|[EG]|\\Omega)[^$=]*\$ ?,
    |infinitely (many|often)|\beither\b(?! way| case)|\$ ?,? or \$|at least one|^\W*or\b"""
)
IS_NOT_SURE = phrases(r"with (\w+ )?probability|\bw\.(h\.)?p|\bwhp|in expectation|\bevent\b")
HEDGE = phrases(
    rf"""{BY_CHANCE.pattern}|there (\w+ )?(exists?|is an?|is some)|for some|asymptotically|roughly
    |approximately|up to (a |log\w* )?(constant|factor)|as \$\w+ ?\\(to|rightarrow)"""
)
OF_A_WITNESS = phrases(r"`(there|for some)")
# Above a relation sign.
ANOTHER_RELATION = phrases(
    r"\\math\w+ ?[dlpe]|[dp]|law|dist\w*\.?|st|cx|w\.? ?(h\.? ?)?p\.?.*|with .*probability.*|[?!]"
)
# After a formula.
IS_DENIED = phrases(
    r"""\W*((does|do|need|may|can|did) ?n[o']t (\w+ )?(hold|be (true|satisfied))|(may |can )?fails?
    |is (false|violated|not (true|satisfied)))\b"""
)
# Before a formula that is spoken of, and not asserted.
MENTIONS = phrases(
    r"""((\bevent|probability that|not (clear|obvious|known)|\baim is|distinguish|\w+ cases:
    |from the case|without|^\W*(to see|the (condition|constraint|claim)))( that| where| between)?
    |(there is no|\bset of|\bbe the (first|last|smallest|largest) \w+ \$\w\$)[^.,]*? ?
    (such that|with|where|for which))( (\w+ of )?\$[^$]*\$,? and)*( \w+ of)?$"""
)
IS_LEFT_OUT = phrases(r"\bcase\b[^$]*\$[^$]*\$ (is|follows|can be) (\w+ )?(symm|simil|analog)")
LIMITS = phrases(r"\W*(subject to|s\.t|such that|over\b|among|where the \w+ is (\w+ )?over)")
IS_QUALIFIED = phrases(r"(holds )?with (\w+ )?probability(?! one)|\W*otherwise\W*$")
OR = phrases(r"\bor( (if|when|that|else))?\W*$")
ALTERNATIVES = phrases(r"equivalent|\b(one|any|some|none) of|\beither\b|only if")
ONE_INDEX = phrases(
    r"""\b(?:some|exists?|there is|first|last|smallest|largest|least|fix|fixed|let)\b
    (?:(?!all|any|every|each)[^$]){0,30}\$([ijkt])(?![_^a-z(])"""
)
ANEW = phrases(
    r"^\W*(now|next|finally|second(ly)?)\b|\b(let|suppose|assume|consider) (now|next|instead)"
)
AFTER_A_CONTRADICTION = phrases(
    r"""((?:contradict|absurd|impossible)[^.]*?)(?:[,;]| and) +(?:and )?
    (?:so|hence|thus|therefore|whence|which (?:shows|proves|means))\b"""
)
FULL_STOP = re.compile(
    r"(?<!\b[a-z]\.[a-z])(?<!\b(?:Eq|eq|cf|al))(?<!Thm|Lem|Eqs|Alg)[.?!](?:\s+|$)"
)
EXPLAINS = phrases(
    r"""\W*(here|above|the|in|for|step|inequality|equality)\b[^.]{0,20}
    ((first|second|third|last|final) (\w+ ){0,2}((in)?equalit|step|line)|\(\w\))
    |\W*this (is|was|can be) (achieved|attained|ensured) (by|with) (sett|choos|tak|pick)"""
)
SUPPOSES = phrases(
    r"(\W*(let|suppose|assume)|.*\bwe (show|prove))\b(?!.*(follow|below|\$…\$)).*\.$"
)
NEW_CLAUSE = phrases(r"\b(and|but|while|whereas)\b|;")
ONLY_JOINS = phrases(r"[\s,;:()]*((and|as well as|also|some|an?|all|any|that)\b[\s,]*)*")

# Of a symbol.
IS = phrases(
    r"""(,? ?(and )?\$[^$=<>]{1,30}\$(?= are| be))*\s*(to )?
    (be|is|are|denotes?|(?=has |have |minimi[sz]es ))\b\s*((defined|given) (as|by|to be) )?"""
)
IS_A_NOUN = phrases(r"(satisfies|steps|iterations|rounds)\b")
END_OF_A_PHRASE = phrases(
    r"""(?<!\.[td])[.;:]\s|\(|,? \b(?:such that|so that|satisfying|then|where|we|for|if|since|i\.e
    |defined)\b|,? with \$[^$]*([<>=]|\\[lg]eq?\b|\\in\b)
    |(?:,| and)+ (?:that |let |suppose |assume |the |it |this |\$[^$]*\$(?![ -]*(?:str|smo|Lip)))"""
)
NOUN = phrases(
    r"""\b(?:an?|any|every|all|each|some|the|two|given|for) ((?:(?:\$[^$]+\$-)?(?!(?:an?|any|every
    |all|each|some|the|for|of|in|on|to|by|that|which|is|are|we|have|holds|with|from|at|than|over|as)
    \b)[\w-]+,? ){1,5})(?<!, )(?<!and )$"""
)
QUALITY = phrases(r"(\$[^$]+\$-)?(strong )?(convexity|smoothness)(?= of $)")
PREPOSITION = phrases(
    r"""\b((?<!gradient )of|on|in|at|to|over|by|from|with|than)
    ( (?!that|and|then|if|where|since|let|as|so\b)\w+){0,3} $"""
)
A_RULE = phrases(
    r"""(?!.*(rewrit|be written))
    .*(update (rule|step)|recursion|\biteration is|is (given|defined) (by|as))"""
)
NAMES_A_RULE = phrases(r"iterat|generated|produced|output|updates?\b|given (in|by)|as in|computed")

# Of a proof.
A_PROOF = phrases(r"\W*proof( of\b.{0,40})?\W*([.:]|$)")
A_TITLE = phrases(r"\W*([(\[]|(proof )?of )(\w+ ){0,3}\(ref\) ?[)\].:]")
PROVES_OR_USES = phrases(r"\b(?:(proof of|prove|proving)|using|via|by|with|from)\b")
OF_A_PROOF = phrases(r"\bproof of|\bprov(e|ing)\b")
A_NAMED_RESULT = phrases(r"\bof (?:the )?(?:main )?(the|thm|lem|pro|cor|cla)\w*\.? ?[A-Z]?\.?\d")
AN_ITEM = phrases(r"\W*(i+|iv|[a-e]|\d)\) (suppose|assume|let)")
FOR_A_CASE = phrases(r"\W*for \$(?![ijknt] )[^$=]*(<|>|\\[lg]e)")
NEW_CASE = phrases(r"^\W*((in|now|for|consider|the|first|second|base) )*case\b(?! of)|^\W*step \d")
IN_A_CASE = phrases(r"\b(in|for) the (?!worst|best|same|present)([\w-]+ ){1,3}case\b")
MAY_NOT_EXIST = phrases(r"\bif (any\W*$|(it|they|one|such( \w+){1,2}) exists?|there is one)")
END_OF_A_CASE = phrases(
    r"""otherwise|other hand,? (if|when|suppose|assume)|converse|in general|general case
    |by induction|(both|all|either|other|any|each|two|three) cases?
    |(other|reverse|opposite) direction
    |remain(s to|ing)
    |^\W*((if|when)\b|in the (second|latter),|second(ly)?,|(upper|lower) bound\W*$)
    |turn to|this proves|in (conclusion|summary)|to (conclude|sum up)|induct\w+ step|<if>
    |altogether|putting\b.*together|in (any|either) event|either way|summari[sz]ing|regardless
    |(complet|finish|clos|conclud)\w+ the (induction|case)
    |^\W*\((ii+|iv|[b-e])\) (suppose|assume|let)
    |(second|next|last) (part|claim|statement)|^\W*(now|next|finally|then)\b.*\b(suppose|assume)"""
)
SETTLES_A_CASE = phrases(
    r"""(^(?!.*\b(suppos|assum)(e|ing)\b)|\$.*\b(then|so|get|obtain|have|which|this)\b)
    .*(contradict|absurd|impossible|violat|cannot (be|happen|hold)|(which|this) is false)
    |similarly (for|if|when) \$[^$]*\$\W*$|\bcase\b.*\b(similar|symmetric|analogous)
    |^(?!.*otherwise).*(trivial|nothing to (prove|show)|we are done|(is|are) (clear|obvious))"""
)
IF_IN_WORDS = phrases(
    r"\W*((if|when)( (?!we\b)[a-z]+){3}|condition(ed|al|ing) on\b|(suppose|assume).{0,20} event\b)"
)
UNWRITTEN = phrases(r"induct|(suppose|assume)\b[^$]*\b(holds?|true|false|contrary|not)\b|w\.?l\.?o")
IS_CLAIMED = phrases(r"\bwe ((?!to)\w+ ){0,2}(show|prove|claim)(?!.*suffic)")
A_CHOICE = phrases(r"choi[cs]|cho[os]+e|optim|(min|max)imi[sz]|attained|achieved|substitut|plug")
AN_INSTANCE = phrases(r"\W*(\w+,? )?(apply|plugg?|substitut|tak|sett|putt|lett|choos|us)ing")
A_TRIAL = phrases(r"\b(tak(e|ing)|set(ting)?|pick(ing)?|if|when|case|with|say|becomes)\b")
EARLIER_RESULT = phrases(r"(previous|preceding|above|last) (lemma|theorem|prop|claim)|lemma above")
UNRESOLVED = phrases(
    r"""\[citation\]|<unread>|(lemma|theorem|tion|corollary|\beq\w*\.?) \(?\d[\d.]*
    |(by|from) \(\d+\)|\b(if|when)\b(?! we| and| \w+ing)[^$,]{4,60},"""
)

# Of how long a statement holds.
FOR_GOOD = phrases(r"throughout|from now on|henceforth|sequel|what follows|this (paper|chap|work)")
FIRMLY = phrases(
    r"^(?!.*(\bif\b|iff))\W*((\w+,? ){0,4}we (\w+ )?)?(let|assum|suppos|defin|denot|fix)"
)
A_SETTING = phrases(r"prelim|setting|set-?up|notation|assumptions|formulation|problem (st|def)")
A_DIGRESSION = phrases(r"(related|previous|prior|earlier) work|experiment|simulation")
AN_EXAMPLE = phrases(
    rf"""\bexample|for instance|e\.g\.|special case|\bwarm.?up|\bunlike|^\W*(in )?\[citation
    |{A_DIGRESSION.pattern}"""
)
ANOTHER_NORM = phrases(
    r"Banach|normed|non-Euclid|necessarily Euclid|\$\\\|\w\\\|\$ (for|be|is|denotes?) the (sup|max)"
)
A_CONCEPT = phrases(r"\b(called|said to|we say|we call|to mean|let .* mean that)\b")
BORROWS = phrases(
    r"""((assumptions?|conditions?|hypothes[ei]s|setting|set-?up)( as)? (of|in)|^\W*(be )?as in)
    ( \S*)? ?$"""
)
