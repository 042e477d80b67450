"""Words that belong to no topic, but show whether a text is about computing at all."""


def _terms(text: str) -> tuple[str, ...]:
    return tuple(term.replace("_", " ") for term in text.split())


# World news and recipes rarely use these. The taxonomy's keywords count as technical too.
TECHNICAL_WORDS = _terms(
    """software code coding codebase programming programmer developer devs engineering tech api sdk cli ui app server
    backend frontend runtime compiler compile database dataset algorithm deploy deployment debug debugging bug bugfix
    plugin config configuration repo repository github gitlab json yaml xml html http url cpu latency throughput async
    cache caching query schema workload benchmark browser syntax binary byte compute computing computer framework
    toolchain toolkit tooling changelog refactor rewrite rewriting microservice monolith middleware endpoint parser
    parsing generics iterator enum struct macro concurrency allocator tutorial metadata namespace kernel encoder decoder
    vector optimizer autoscaling hackathon workflow stdlib regex timeout localhost profiling scalability scalable beta
    sharding idempotent downtime uptime rollback dataframe linting decorator boilerplate
    open_source error_handling pull_request standard_library release_notes command_line test_suite in_production
    at_scale data_structure language_model memory_usage page_load low_level build_pipeline root_cause how_we
    lessons_learned lessons_from deep_dive under_the_hood best_practice"""
)

# Where a text is too short to prove itself technical, one of these withdraws the benefit of the doubt.
EVERYDAY_WORDS = _terms(
    """police minister president government parliament election court trial jail jailed arrested killed kills dead dies
    death died injured victim war army military troops attack protest flood earthquake storm volcano village rescue
    crisis officials council hospital singer album concert tour film movie actor actress celebrity football coach
    championship league recipe kitchen cook cooking bake baking oven soup salad sauce dinner breakfast garden holiday
    vacation beach island wedding bird snake"""
)
