"""Splits text into words, and lists the English words that its readers share."""

import re
from functools import lru_cache

# Accents, and the vowel signs of Hebrew, Arabic and the Indic scripts, which are no letters to `re`.
_COMBINING = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_PLAIN_WORD = re.compile(rf"[^\W_]+(?:[{_COMBINING}]+[^\W_]*)*(?:(?<!\d)(?:\+\+|[+#](?!\w)))?|\B\.net\b")
_PLAIN_SIGNS = str.maketrans("♯＃＋", "##+", "\xad")


def plain_words(text: str) -> list[str]:
    """Lower-case words without their joints: "We're on Node.js" is `we re on node js`, though `c++` and `.net` stay.

    This is the rule by which `tokens.plain` cuts a whole batch, for a phrase that is in none.
    """
    return _PLAIN_WORD.findall((text if text.isascii() else text.translate(_PLAIN_SIGNS)).lower())


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(
    """a about above across after again against all almost along already also although always am among an and another
    any are around as at be because been before behind being below between beyond both but by can cannot could despite
    did do does down during each either else even ever every few for from had has have he her here hers him his how
    however i if in inside instead into is it its itself just least less like many may me might more most much must my
    nearly neither never no none nor not now of off on once one only onto or other others our ours out over own per
    rather roughly same several shall she should since so some still such than that the their theirs them then there
    these they this those though through thus to together too toward towards under unless unlike until up upon us using
    versus very via vs was we were what whatever when whenever where whereas whether which while who whom whose why
    will with within without would yet you your yours"""
)

# Names that are caught in lower case and at the start of a sentence too.
PRODUCTS = word_set(
    """ansible apache aws azure cassandra chatgpt clickhouse cloudflare cuda django docker duckdb dynamodb elasticsearch
    etcd fastly ffmpeg flink git github gitlab golang google grafana graphql grpc hadoop haproxy istio java javascript
    jenkins kafka kotlin kubectl kubernetes linux memcached microsoft mongodb mysql netflix nginx npm numpy nvidia
    openai pandas pnpm postgres postgresql prometheus pytest python pytorch rabbitmq redis scipy sqlite systemd
    tensorflow terraform typescript ubuntu webpack"""
)

# Names that the same word in lower case does not vouch for.
WORDLIKE_PRODUCTS = word_set(
    """airflow angular apple arrow beam chef chrome consul dart elastic envoy excel express flask flutter go helm hive
    iceberg lambda meta node oracle puppet rails ray react ruby rust slack snowflake spark spring storm stripe swift
    unity vault windows"""
)

_ORDINARY_ENDINGS = (
    *("ing", "ly", "ed", "tion", "sion", "ment", "ness", "ity", "ities", "ance", "ence", "ency", "able", "ible"),
    *("ful", "less", "ous", "ive", "ical", "ional", "ize", "ise", "ify", "ers", "ors", "ure", "ward", "wise", "ship"),
)
_ORDINARY_WORDS = """
    accept access account accuracy act adapt add address adjust adopt advantage afterwards agent ahead aim alert
    algorithm allow alongside alternate analysis analyst answer anybody anyone anything app append apply approach
    archive area article ask assign assume attach attack attempt audit author automate automatic average avoid back
    backend backfill backlog backoff backup bad bandwidth base baseline basic batch begin benchmark benefit besides best
    better big bill binary bind block blog boost bottleneck bound branch break bring broad broken browse budget buffer
    bug build built bulk bundle burst business busy buy byte cache call cap care carry case catch cause central certain
    chain challenge change channel chart cheap check checkpoint choice choose chosen chunk claim class clean cleanup
    clear client clock close cloud cluster code cold collect column combine come command comment commit common compact
    company compare comparison compile complete complex compress compute concurrent config confirm conflict connect
    consequence consider consistent constant consume contain content context continue contrast control convert copy core
    correct cost count cover crash create cross current custom cut cycle dashboard data database dataset date day dead
    deadline debug decide declare decode decrease deduplicate deep default define delay delete deliver delivery demand
    dense depend deploy describe design detail detect develop device different difficult direct disadvantage discover
    discuss disk distribute divide document doing domain done download downside downstream downtime draft drain draw
    drawback drive drop dual due duplicate dynamic early easy edge edit effect efficient effort eliminate else email
    embed emit empty encode encrypt end endpoint energy enforce engine enough enrich enter entire entry error estimate
    evaluate event everybody everyone exact examine example except execute exist expand expect expert explain explicit
    explore export expose extend external extra extract fact fail failover fall fallback false far fast fault feed
    feedback fetch field file fill filter final find fine finish first fit fix flag flat flow flush focus follow force
    form format found framework free frequent fresh front frontend full further furthermore gain gap gather general
    generate get give given global goal good graph great group grow growth guard guide half hand handle happen hard
    hardware hash health heavy help hence hidden hide high highlight history hit hold hook host hot hour huge human idea
    ideal idle image imagine impact import important improve include increase incident independent index indeed
    individual ingest initial input insert insight inspect install integrate internal introduce invalid isolate issue
    item job join keep kept kernel key kill kind know knowledge known label lack lag language large last late launch
    layer layout lead leak learn leave legacy lesson let level library life lift light limit line link list little live
    load local lock log logic long look lookup loop lose loss lost lot low machine made main maintain major make manage
    manual map mark match maximum maybe mean meanwhile meet member memory merge message metadata method metric middle
    migrate minimum minor minute mirror miss mistake mix mobile mode model modern module money month moreover move multi
    multiple name narrow natural need network nevertheless new next night nightly nobody noise noisy non normal note
    notice nowadays number object observe offer offline offload often old online open operate order original otherwise
    outage outcome output outside overall overhead overview pack package page pair paper parallel parse part partial
    pass past patch path pattern pause pay payload peak people perform perhaps permit phase physical pick piece pin
    pipeline place plain plan platform plus point policy poll pool poor port post power practice pre precise predict
    prefer prepare present prevent preview previous price primary prior privacy private probe problem process produce
    product profile program progress project promote prompt proof protect protocol prove provide proxy prune public
    publish pull push put query question queue quick quiet raise random range rank rare rate raw re reach read ready
    real reason rebuild receive recent record recover recovery reduce refresh region register regular reject release
    rely remain remember remote remove rename render repair repeat replace replay replica replicate reply report
    repository request require research reserve reset resolve resource respond response rest restart restore result
    resume retain retire retrieval retrieve retry return reuse reveal review rewrite right rise risk robust role roll
    rollback rollout root rotate round route row rule run runtime safe safety sample save say scale scan schedule schema
    scope score script search second secret see seek select self semantic send sent separate serial serve service
    session set setup shadow shape shard share shift short show shrink side sign signal simple single site size skip
    slow small smart snapshot soft software solve somebody someone sometimes soon sort source space spare sparse speed
    spend spike split spot spread stack staff stage stale standard start startup state static status stay steady step
    stop storage store story strategy stream stress strict strong study submit success suggest suite summary supply
    support suppose swap switch sync syntax synthetic system table tag tail take talk target task team technique
    technology tell template tenant term test text thanks therefore thing think third thread threshold throughout
    throughput ticket tier tight time timeout tiny today token tomorrow tool top topic total trace track trade tradeoff
    traffic train transfer transform translate treat tree trend trial trigger trim true trust try tune turn tutorial
    type understand unique unit unknown update upgrade upload upstream uptime usage use valid validate value variable
    vector version video view virtual visit visual volume wait walk want warehouse warm warn waste watch way weak web
    week weight well whole wide win window wire word work workflow workload world worse worst wrap write written wrong
    year yesterday
"""


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """A rough stem in lower case: enough to join a noun with its plural and a verb with its tenses."""
    word = word.lower()
    for ending in ("ies", "ied", "ing", "ed", "es", "s", "e", "y"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("ss"):
            word = word[: -len(ending)]
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


_ORDINARY_STEMS = frozenset(map(stem, _ORDINARY_WORDS.split()))
_NUMERALS = word_set(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety tens dozens hundreds thousands millions
    billions twice double triple"""
)


def is_ordinary(word: str) -> bool:
    """Whether a lower-case word is plain English, so that a capital at the start of a sentence makes it no name."""
    if word in FUNCTION_WORDS or word in _NUMERALS or stem(word) in _ORDINARY_STEMS:
        return True
    if word in WORDLIKE_PRODUCTS:
        return False
    if len(word) > 5 and (word.endswith(_ORDINARY_ENDINGS) or word.removesuffix("s").endswith(_ORDINARY_ENDINGS)):
        return True
    compared = word.removesuffix("est") if word.endswith("est") else word.removesuffix("er")
    return compared in FUNCTION_WORDS or stem(compared.removesuffix("i")) in _ORDINARY_STEMS


# With the pieces that contractions leave: "it's" is `it s`.
AUXILIARIES = word_set(
    """am is are was were has have had do does did can cannot could will would shall should may might must ll re ve isn
    aren wasn weren hasn haven hadn don doesn didn won couldn wouldn shouldn"""
)
_VERBS = """
    accelerate accept achieve add address affect aim allow analyze announce appear apply argue arrive ask assume avoid
    beat became become began begin believe boost bought break bring broke brought build built call came carry catch
    caught cause change check choose chose claim close collect combine come compare compile consist consume contain
    continue contribute convert copy cost cover create cut decide define deliver demand demonstrate deny depend describe
    detail detect determine differ discover discuss download draw drew drive drop drove eliminate emerge enable end
    enhance ensure enter examine exceed exist expand expect explain explore expose extend face fail fall feature feel
    fell felt fill find fit fix focus follow found gain gave generate get give go goes got grew grow handle happen hear
    held help hide highlight hit hold hope implement improve include increase indicate install integrate introduce
    involve join keep kept knew know lack land launch lead learn leave led left let lie live load look lose lost made
    maintain make mark match matter mean meant measure meet met mitigate move need occur offer open operate orchestrate
    outline outperform own pack paid partner pass pay perform pick place plan play point power predict prepare present
    prevent produce promise propose protect prove provide publish pull push put raise ran reach read receive reduce
    refer reflect reimagine rely remain remove replace report represent require return reveal rise rose run said sat
    save saw say scale see seek seem sell send sent serve set share shift ship show simplify simulate sit sold solve
    speak speed spend spent split stand start stay stood stop store stream streamline strengthen struggle stuck suffer
    suggest supercharge support take talk teach tell tend test think thought told took track train transform treat try
    turn unlock unveil upgrade use verify view wait walk want warn waste watch went win won work write wrote
"""
FINITE_VERBS = AUXILIARIES | {verb + ending for verb in _VERBS.split() for ending in ("", "s", "es")} | {"we", "i", "s"}
