# The bundled topics. docs/topics.md explains the keys; a home changes them in its own data/topics.yaml.

# Programming languages

- id: programming-languages
  name: Programming languages
  description: How languages are designed, specified and chosen.
  broad: true
  incidental: true
  aliases: [programming language, language design]
  keywords: [Smalltalk, COBOL, Fortran, Prolog, Mojo language, Gleam language, Crystal language, esolang]
  ambiguous: [Nim]
  hints: [syntax, semantics, type system, standard library, compiler]

- id: c
  name: C
  description: The C language, its standard library and its tooling.
  parent: programming-languages
  aliases: [C language, C programming]
  keywords: [C99, C11, C23, ANSI C, glibc, libc, musl, C code, C library, C compiler, C program]
  ambiguous: [C]
  hints: [malloc, pointer, undefined behavior, header file, GCC, struct, preprocessor]
  ignore: [Series C, vitamin C, USB-C, Type-C, plan C, Objective-C, C-suite, C-level, Ctrl-C, hepatitis C, Appendix C,
    option C, class C, D.C, B.C, degrees C]

- id: cpp
  name: C++
  description: Modern C++, its standard library and its toolchains.
  parent: programming-languages
  aliases: [cplusplus]
  keywords: [libc++, libstdc++, constexpr, CppCon, MSVC, unique_ptr, "std::vector", template metaprogramming,
    Boost library, move semantics]
  hints: [RAII, STL, CMake, destructor, Clang]
  ignore: [llama.cpp, whisper.cpp]

- id: csharp
  name: "C#"
  description: "The C# language and its compiler."
  parent: dotnet
  aliases: [C Sharp]
  keywords: [LINQ]
  ambiguous: [Roslyn]

- id: dotnet
  name: .NET
  description: The .NET runtime, its libraries and its application frameworks.
  parent: programming-languages
  aliases: [dot net, .NET Core]
  keywords: [ASP.NET, Blazor, NuGet, Entity Framework, EF Core, "F#", Xamarin, WinForms, WPF, NUnit, xUnit,
    Razor Pages]
  ambiguous: [CLR, MAUI]
  hints: [Visual Studio]
  ignore: [Authorize.Net, Battle.net, Paint.NET]

- id: go
  name: Go
  description: The Go language, its runtime and its ecosystem.
  parent: programming-languages
  aliases: [Golang]
  keywords: [goroutine, go.mod, gofmt, GopherCon, cgo, GOMAXPROCS, gopls, GOPATH, Go module, Go programming language,
    go vet, golangci-lint, sync.Mutex]
  ambiguous: [Go]
  hints: [pprof, gopher, defer]
  ignore: [game of Go, Go player, Go champion, Pokemon Go, Go board, play Go, playing Go, ChatGPT Go, Legion Go,
    Amazon Go, on the Go, Go live, Android Go, Expo Go, letting Go, let it Go]

- id: rust
  name: Rust
  description: The Rust language, its compiler and its crates.
  parent: programming-languages
  aliases: [Rustlang]
  keywords: [rustc, rustup, crates.io, borrow checker, Rustacean, RustConf, rustdoc, rustfmt, serde, Cargo.toml, PyO3]
  ambiguous: [Rust, Tokio, Cargo, Clippy]
  hints: [crate, trait, lifetime, unsafe]
  ignore: [Rust Belt]

- id: swift
  name: Swift
  description: The Swift language on Apple platforms and on servers.
  parent: programming-languages
  aliases: [Swiftlang]
  keywords: [SwiftUI, SwiftPM, SwiftData, SwiftNIO, Swift Package Manager, Swift concurrency]
  ambiguous: [Swift]
  hints: [Xcode, Objective-C, iOS, UIKit]
  ignore: [Taylor Swift, Jonathan Swift, OpenStack Swift]

- id: python
  name: Python
  description: The Python language, its interpreters and its packages.
  parent: programming-languages
  aliases: [Python 3]
  keywords: [CPython, PyPy, PyPI, PyCon, asyncio, pytest, mypy, Cython, Pydantic, FastAPI, Pythonic, virtualenv,
    Pyodide, Numba, RPython, pyproject.toml, SQLAlchemy, Jinja2, Gunicorn, Uvicorn, setuptools, IPython, pipx, uvx,
    Pyright, pyenv, Celery task, PyData]
  ambiguous: [Python, Flask, GIL, PEP]
  hints: [pip, conda, NumPy, uv, Ruff, decorator, type hint, dataclass, packaging, interpreter]
  ignore: [Monty Python]

- id: django
  name: Django
  description: The Django web framework and its community.
  parent: python
  keywords: [DjangoCon, Wagtail, Djangonaut]
  ignore: [Django Reinhardt, Django Unchained]

- id: java
  name: Java
  description: The Java language, its releases and its libraries.
  parent: jvm
  keywords: [Jakarta EE, Java EE, Quarkus, Micronaut, JUnit, JavaFX, Spring Boot, Spring Framework, Spring Cloud,
    Spring Security, Project Loom, Spring MVC, Apache Tomcat, Log4j, Spring Batch, Spring WebFlux, Mockito,
    Jackson library, JavaDoc]
  ambiguous: [Java, Hibernate, JEP, Lombok, Spring Data]
  hints: [JVM, JDK, Maven, Gradle, virtual thread, Spring]
  ignore: [West Java, East Java, Central Java]

- id: jvm
  name: JVM
  description: The Java virtual machine and the languages that run on it.
  parent: programming-languages
  aliases: [Java virtual machine]
  keywords: [JDK, OpenJDK, GraalVM, ZGC, G1GC]
  ambiguous: [HotSpot]
  hints: [bytecode, classpath, heap]

- id: kotlin
  name: Kotlin
  description: Kotlin on Android, on servers and across platforms.
  parent: programming-languages
  keywords: [Ktor, KotlinConf, Kotlin Multiplatform]
  hints: [coroutine]

- id: scala
  name: Scala
  description: The Scala language and its libraries.
  parent: programming-languages
  keywords: [Akka, Scala.js, ZIO]
  hints: [sbt]
  ignore: [La Scala]

- id: clojure
  name: Clojure
  description: Clojure and ClojureScript, their tools and their libraries.
  parent: programming-languages
  keywords: [ClojureScript, Babashka, Leiningen, Datomic, clj, cljs, nREPL, Clojurist, deps.edn, core.async, Clojars]
  hints: [REPL, EDN, Lisp]

- id: javascript
  name: JavaScript
  description: The JavaScript language, its engines and its tooling.
  parent: programming-languages
  aliases: [ECMAScript, JS]
  keywords: [TC39, ES6, ES2015, ESLint, jQuery, SpiderMonkey, JavaScriptCore, CommonJS, ES module, Deno, Web Worker,
    Babel plugin, Lodash, Backbone.js, CoffeeScript, Ember.js, Svelte]
  ambiguous: [V8, Bun, JS, AJAX]
  hints: [npm, promise, TypeScript]

- id: typescript
  name: TypeScript
  description: Static types for JavaScript.
  parent: javascript
  keywords: [tsconfig, tsc, Zod]

- id: nodejs
  name: Node.js
  description: JavaScript on the server, and the npm ecosystem.
  parent: javascript
  keywords: [npm, pnpm, Express.js, Fastify, NestJS, libuv, node_modules, package.json]
  hints: [event loop, Yarn, Node, Express]

- id: ruby
  name: Ruby
  description: The Ruby language, its interpreters and its gems.
  parent: programming-languages
  keywords: [RubyGems, YJIT, JRuby, RSpec, RuboCop, RubyKaigi, RubyConf, CRuby, Sidekiq, Gemfile, rbenv, Ruby gem,
    Rakefile, Mongoid]
  ambiguous: [Ruby, Sorbet]
  hints: [gem, Bundler, Rails]

- id: rails
  name: Ruby on Rails
  description: The Rails web framework.
  parent: ruby
  aliases: [Rails]
  keywords: [Active Record, ActiveRecord, Active Job, Active Storage, Action Cable, Hotwire, RailsConf, Rails World,
    ActionMailer, ActiveSupport, Rails app, Rails application]
  ambiguous: [Rails]
  hints: [Ruby]

- id: php
  name: PHP
  description: PHP and its frameworks.
  parent: programming-languages
  keywords: [Laravel, Symfony, PHPUnit, HHVM, PHPStan, CakePHP, CodeIgniter, php-fpm, Packagist]
  hints: [WordPress, Drupal]

- id: perl
  name: Perl
  description: The Perl language and its modules.
  parent: programming-languages
  keywords: [CPAN, MetaCPAN, Mojolicious, YAPC, mod_perl]
  ambiguous: [Raku]

- id: elixir
  name: Elixir and Erlang
  description: Languages and systems on the Erlang virtual machine.
  parent: programming-languages
  aliases: [Elixir, Erlang]
  keywords: [LiveView, GenServer, Phoenix framework, Ecto]
  ambiguous: [Elixir]
  hints: [OTP, BEAM, Phoenix]

- id: haskell
  name: Haskell
  description: The Haskell language and its compiler.
  parent: functional-programming
  keywords: [GHC, Hackage]
  hints: [monad, type class]

- id: ocaml
  name: OCaml
  description: The OCaml language and its relatives.
  parent: functional-programming
  keywords: [opam, ReasonML, OxCaml]

- id: zig
  name: Zig
  description: The Zig language and its toolchain.
  parent: programming-languages
  aliases: [Ziglang]
  keywords: [comptime]
  ambiguous: [Zig]
  hints: [allocator]

- id: julia
  name: Julia
  description: The Julia language and its packages for technical computing.
  parent: programming-languages
  aliases: [JuliaLang]
  keywords: [JuliaCon, jl, SciML, JuliaGPU, JuliaHub]
  ambiguous: [Julia]
  hints: [multiple dispatch, REPL]

- id: r
  name: R
  description: The R language for statistics and graphics.
  parent: programming-languages
  aliases: [rstats, R language]
  keywords: [tidyverse, ggplot2, RStudio, dplyr, R package, CRAN, R Markdown]
  ambiguous: [R]
  hints: [data frame, Shiny]

- id: lua
  name: Lua
  description: The Lua language and the programs that embed it.
  parent: programming-languages
  keywords: [LuaJIT, OpenResty, Luau]

- id: functional-programming
  name: Functional programming
  description: Programming with pure functions and immutable data.
  parent: programming-languages
  keywords: [monad, functor, lambda calculus, algebraic effect, pure function, persistent data structure, Common Lisp]
  ambiguous: [Lisp]
  hints: [immutable, higher-order function, recursion, pattern matching, currying]

- id: type-systems
  name: Type systems
  description: Static typing, type inference and type checkers.
  parent: programming-languages
  keywords: [type checker, type checking, type inference, static typing, type safety, dependent type, gradual typing,
    type hint, type annotation, type theory, trait solver]
  hints: [generics, subtyping, type error]

- id: compilers
  name: Compilers
  description: Parsing, optimising and generating code, ahead of time or just in time.
  parent: programming-languages
  incidental: true
  keywords: [JIT, JIT compiler, intermediate representation, register allocation, codegen, GCC, Cranelift, linker,
    lexer, parser generator, bytecode interpreter, abstract syntax tree, static single assignment,
    instruction selection, transpiler, torch.compile, constant folding, loop unrolling, auto-vectorization,
    dead code elimination, peephole optimization]
  hints: [compilation, bytecode, AST, inlining, interpreter, parser, optimizer, SSA, code generation]

- id: llvm
  name: LLVM
  description: The LLVM compiler infrastructure and its subprojects.
  parent: compilers
  keywords: [Clang, MLIR, LLDB, LLD, TableGen, clangd, Flang, ThinLTO]

- id: webassembly
  name: WebAssembly
  description: Portable, sandboxed bytecode in and beyond the browser.
  parent: programming-languages
  aliases: [Wasm]
  keywords: [WASI, Wasmtime, Emscripten, Wasmer]

- id: shell
  name: Shell and command line
  description: Shells, terminals and command-line tools.
  parent: developer-tools
  incidental: true
  aliases: [command line, CLI, Bash]
  keywords: [zsh, shell script, shell scripting, PowerShell, tmux, terminal emulator, TUI, awk, fish shell, coreutils]
  ambiguous: [bash, cli, command line]
  hints: [terminal, shell, stdout, grep]

# Software engineering

- id: software-engineering
  name: Software engineering
  description: The craft of building and maintaining software.
  broad: true
  aliases: [software development]
  ambiguous: [software development]
  hints: [codebase, software engineer, maintainability]

- id: architecture
  name: Software architecture
  description: How large systems are divided and how their parts fit together.
  parent: software-engineering
  aliases: [system design, system architecture]
  keywords: [domain-driven design, hexagonal architecture, clean architecture, modular monolith,
    architecture decision record, bounded context, multi-tenancy, multi-tenant architecture, cell-based architecture,
    rearchitecting, re-architecting, architectural pattern, architectural decision, backend for frontend,
    platform architecture, application architecture, app architecture, service architecture, layered architecture,
    backend architecture]
  ambiguous: [monolith]
  hints: [architecture, coupling, trade-off, architect]

- id: microservices
  name: Microservices
  description: Systems built from small, separately deployed services.
  parent: architecture
  aliases: [micro-service]
  keywords: [service-oriented architecture, service discovery, Dapr]
  hints: [monolith, service boundary]
  ignore: [NIM microservice, inference microservice]

- id: event-driven-architecture
  name: Event-driven architecture
  description: Systems whose parts communicate through events.
  parent: architecture
  aliases: [event-driven]
  keywords: [event sourcing, CQRS, outbox pattern, saga pattern, event bus, EventBridge, CloudEvents]

- id: design-patterns
  name: Software design
  description: Patterns, abstractions and principles for structuring code.
  parent: software-engineering
  aliases: [design pattern]
  keywords: [dependency injection, object-oriented, OOP, SOLID principles, inversion of control,
    single responsibility, state machine]
  hints: [abstraction, interface, inheritance, encapsulation, coupling, singleton]

- id: code-quality
  name: Code quality
  description: Readable code, refactoring and paying down technical debt.
  parent: software-engineering
  aliases: [refactoring, technical debt, code health]
  keywords: [tech debt, clean code, code smell, legacy code, dead code, codemod, code readability, coding standard,
    coding style]
  ambiguous: [refactor, refactoring]
  hints: [readability, readable, maintainability, maintainable, style guide]

- id: code-review
  name: Code review
  description: Reviewing changes before they merge.
  parent: software-engineering
  keywords: [code reviewer, pull request review, PR review, stacked diff, stacked PR, reviewing code]
  ambiguous: [Gerrit]
  hints: [reviewer, pull request]

- id: static-analysis
  name: Static analysis
  description: Linters, formatters and analysers that read code without running it.
  parent: software-engineering
  aliases: [linting]
  keywords: [linter, static analyzer, static analyser, ESLint, CodeQL, Semgrep, SonarQube, clang-tidy, code formatter,
    SAST, lint rule, static code analysis, code analysis tool]
  hints: [lint, false positive]

- id: testing
  name: Testing
  description: Automated tests and how to make them worth trusting.
  parent: software-engineering
  aliases: [software testing, test automation]
  keywords: [unit test, unit testing, integration test, integration testing, end-to-end test, end-to-end testing,
    E2E test, flaky test, TDD, test-driven development, test coverage, code coverage, property-based testing,
    mutation testing, snapshot testing, automated test, automated testing, test double, pytest, JUnit, Vitest, RSpec,
    Testcontainers, Selenium, regression testing, contract testing, simulation testing, GTAC, writing tests,
    better tests, testing strategy, test runner, testing framework, test framework, test harness, smoke test,
    acceptance test, test pyramid, Mockito, visual regression, mocking library, testability]
  ambiguous: [testing, Playwright, Cypress, Jest]
  hints: [test, test suite, test case, mock, assertion, fixture, QA, flaky, tester]
  ignore: [A/B testing, penetration testing, safety testing, hypothesis testing, security testing,
    pre-deployment testing, user testing, usability testing, beta testing, testing data, testing set, stress testing,
    genetic testing, drug testing]

- id: fuzzing
  name: Fuzzing
  description: Finding bugs with generated input.
  parent: testing
  aliases: [fuzz testing]
  keywords: [fuzzer, libFuzzer, OSS-Fuzz, syzkaller, fuzz test]

- id: formal-methods
  name: Formal methods
  description: Proving programs and designs correct.
  parent: software-engineering
  aliases: [formal verification]
  keywords: [TLA, model checking, model checker, theorem prover, theorem proving, proof assistant, SMT solver, Lean 4,
    Coq, Dafny, formally verified, formal proof]
  hints: [invariant, proof, theorem]

- id: debugging
  name: Debugging
  description: Tracking down bugs, and the tools that help.
  parent: software-engineering
  keywords: [debugger, GDB, LLDB, core dump, segfault, strace, heisenbug, bug hunt, Valgrind, AddressSanitizer]
  ambiguous: [debug, troubleshooting]
  hints: [stack trace, breakpoint, root cause, bug, crash, reproduce]

- id: performance
  name: Performance
  description: Measuring software and making it faster.
  parent: software-engineering
  aliases: [performance optimization, performance engineering, performance tuning]
  keywords: [profiler, flame graph, flamegraph, tail latency, performance regression, performance improvement,
    load testing, load test, microbenchmark, pprof, p99, performance analysis, performance bottleneck,
    performance testing, performance issue, performance problem, CPU profile, hot path, latency reduction]
  ambiguous: [performance, latency, profiling, speedup, speeding up, speed up, times faster, 2x faster, 3x faster,
    4x faster, 5x faster, 10x faster, 100x faster]
  hints: [throughput, bottleneck, overhead, optimization, optimizing, benchmark, slow, millisecond, faster,
    benchmarking]
  ignore: [high performance computing, performance review, art performance, human-level performance,
    frontier performance, performance per watt, model performance, state-of-the-art performance,
    benchmark performance, coding performance, task performance, financial performance, team performance,
    employee performance]

- id: concurrency
  name: Concurrency
  description: Threads, locks and asynchronous code.
  parent: software-engineering
  keywords: [multithreading, multi-threading, multithreaded, mutex, race condition, data race, lock-free, async/await,
    coroutine, goroutine, asyncio, thread pool, thread safety, async runtime, asynchronous programming, free-threaded,
    free-threading, virtual thread, actor model, spinlock, transactional memory, optimistic locking,
    pessimistic locking, lock contention, compare-and-swap, thread-safe, concurrency control]
  ambiguous: [concurrency, deadlock, async]
  hints: [thread, lock, atomic, semaphore, event loop, concurrent, memory model]

- id: memory-management
  name: Memory management
  description: Allocation, garbage collection and memory leaks.
  parent: software-engineering
  keywords: [garbage collector, memory leak, memory allocator, memory allocation, jemalloc, tcmalloc, mimalloc,
    reference counting, virtual memory, heap dump, OOM killer, memory safety, memory fragmentation, heap allocation,
    arena allocator]
  ambiguous: [garbage collection, GC]
  hints: [heap, allocator, allocation, memory usage, malloc, memory footprint, OOM]

- id: algorithms
  name: Algorithms and data structures
  description: Algorithms, data structures and their costs.
  parent: software-engineering
  aliases: [algorithms, data structures]
  keywords: [hash table, hash map, Bloom filter, B-tree, binary search, sorting algorithm, dynamic programming,
    HyperLogLog, linked list, time complexity, priority queue, hash function, graph algorithm, shortest path]
  ambiguous: [data structures]
  hints: [trie, complexity, sorting, recursion, algorithms]

- id: compression
  name: Compression
  description: Making data smaller, and what it costs.
  parent: software-engineering
  incidental: true
  aliases: [data compression]
  keywords: [zstd, Zstandard, gzip, Brotli, LZ4, zlib, compression algorithm, lossless compression]
  ambiguous: [compression]
  hints: [compression ratio, decompression, compressed]

- id: text-processing
  name: Text processing
  description: Unicode, regular expressions and other work with strings.
  parent: software-engineering
  incidental: true
  aliases: [regular expression, Unicode]
  keywords: [regex, regexp, UTF-8, character encoding, string matching]

- id: api-design
  name: APIs
  description: Designing, versioning and running interfaces between programs.
  parent: software-engineering
  incidental: true
  aliases: [API design]
  keywords: [REST API, RESTful, OpenAPI, API gateway, API versioning, Swagger, webhook, API management,
    idempotency key, JSON-RPC, API contract, API-first, HTTP API]
  ambiguous: [apis, REST]
  hints: [endpoint, pagination, SDK, api]
  ignore: [in the API, via the API, through the API, API key, API token]

- id: graphql
  name: GraphQL
  description: Typed query APIs and their servers and clients.
  parent: api-design
  keywords: [Apollo Federation, Apollo Client, Hasura]

- id: grpc
  name: gRPC and serialization
  description: Remote procedure calls and the formats that carry them.
  parent: software-engineering
  aliases: [gRPC, Protocol Buffers, Protobuf]
  keywords: [Apache Thrift, FlatBuffers, Avro, serialization format, MessagePack, RPC framework]
  hints: [RPC, serialization]

- id: developer-tools
  name: Developer tools
  description: The tools that programmers work in all day.
  broad: true
  aliases: [devtools, developer tooling, dev tools]
  hints: [tooling, plugin]

- id: editors
  name: Editors and IDEs
  description: Code editors, IDEs and language servers.
  parent: developer-tools
  incidental: true
  aliases: [IDE, code editor, text editor]
  keywords: [VS Code, VSCode, Visual Studio, IntelliJ, Vim, Neovim, Emacs, language server, PyCharm, rust-analyzer,
    tree-sitter]
  ambiguous: [LSP]
  hints: [editor, autocomplete, JetBrains]

- id: git
  name: Git and version control
  description: Version control, branching and large repositories.
  parent: developer-tools
  incidental: true
  aliases: [Git, version control]
  keywords: [monorepo, Mercurial, Jujutsu, rebase, merge queue, merge conflict, trunk-based development,
    source control, worktree, Perforce, commit message]
  hints: [commit, branch, repository]

- id: build-systems
  name: Build systems
  description: Build tools, bundlers and fast, reproducible builds.
  parent: developer-tools
  aliases: [build tool]
  keywords: [Bazel, CMake, Gradle, Buck2, Makefile, webpack, Vite, esbuild, Turbopack, Turborepo, Rspack,
    reproducible build, build cache, incremental build, Meson]
  hints: [build time, bundler, Maven, toolchain]

- id: package-management
  name: Package management
  description: Packaging software and managing its dependencies.
  parent: developer-tools
  aliases: [package manager, dependency management]
  keywords: [lockfile, package registry, Homebrew, conda-forge, semantic versioning, semver, dependency resolution,
    Dependabot, NixOS, nixpkgs, version selection, software dependency]
  ambiguous: [Nix, packaging]
  hints: [dependency, package, PyPI, npm, conda, crates.io]

- id: developer-experience
  name: Developer experience
  description: Helping engineers get work done, and measuring whether it helps.
  parent: software-engineering
  aliases: [developer productivity, DevEx]
  keywords: [engineering productivity, DORA metrics, developer velocity, dev container, devcontainer, Codespaces,
    cloud development environment]
  hints: [productivity, feedback loop, development environment]

- id: documentation
  name: Technical writing
  description: Documentation, design documents and writing for engineers.
  parent: software-engineering
  aliases: [documentation]
  keywords: [technical writer, docs as code, design doc, Docusaurus, MkDocs, docstring, API documentation]
  ambiguous: [documentation]
  hints: [Markdown, README, Sphinx]

- id: open-source
  name: Open source
  description: Maintaining, funding, licensing and contributing to open projects.
  parent: software-engineering
  aliases: [OSS, FOSS, free software]
  keywords: [open sourcing, open source community, open source maintainer, open source license, Summer of Code,
    Outreachy, Hacktoberfest, Linux Foundation, Apache Software Foundation, GPL, AGPL, open source contribution,
    open source contributor, open source ecosystem, copyleft, OSPO, FOSDEM, NumFOCUS, open source project,
    open source software, open source release, open source foundation, open source program, open source initiative,
    opensource, OSCON, now open source]
  ambiguous: [open source, open-sourced]
  hints: [maintainer, contributor, governance, license, sponsor, volunteer, committer, MIT license, Apache license,
    GSoC]
  ignore: [GPT-OSS]

- id: migrations
  name: Migrations
  description: Moving live systems and data from one technology to another.
  parent: software-engineering
  keywords: [zero-downtime migration, data migration, cloud migration, schema migration, database migration,
    strangler fig, replatforming, legacy modernization]
  ambiguous: [migrations, migration, migrating, migrated]
  hints: [migrate, cutover, backfill, dual write, legacy]

- id: internationalization
  name: Internationalization
  description: Software for many languages, regions and time zones.
  parent: software-engineering
  aliases: [i18n, l10n, internationalisation]
  keywords: [right-to-left, CLDR, gettext]
  ambiguous: [localization]
  hints: [locale, translation, time zone]
  ignore: [object localization, visual localization, sound localization, fault localization, localization and mapping]

- id: engineering-culture
  name: Engineering culture
  description: How engineering teams are led, hired and grown.
  broad: true
  keywords: [engineering values, pair programming, psychological safety, hack week, hackathon, engineering principles,
    hackfest, hack day, coding competition]
  ambiguous: [remote work]

- id: engineering-management
  name: Engineering management
  description: Leading engineering teams and organisations.
  parent: engineering-culture
  aliases: [engineering leadership]
  keywords: [engineering manager, tech lead, team topologies, engineering strategy, OKR, technical leadership]
  hints: [manager, leadership, direct report, one-on-one, performance review, engineering leader,
    engineering organization]

- id: careers
  name: Careers
  description: Hiring, interviewing and growing as an engineer.
  parent: engineering-culture
  aliases: [career]
  keywords: [staff engineer, career ladder, technical interview, coding interview, junior developer, junior engineer,
    career advice, engineering career]
  ambiguous: [careers, career, internship, hiring, mentorship, interns]
  hints: [interview, intern, mentor, promotion, job, candidate, salary, resume]

- id: agile
  name: Agile and planning
  description: Planning, estimating and delivering work.
  parent: engineering-culture
  aliases: [Agile, project management]
  keywords: [Kanban, sprint planning, story point, extreme programming, agile development, Scrum master]
  ambiguous: [Agile, Scrum, project management]
  hints: [sprint, backlog, retrospective, estimate]

# Web, mobile and graphics

- id: applications
  name: Applications
  description: "Software that people use directly: web, mobile, desktop and beyond."
  broad: true
  aliases: [application development]
  hints: [applications]

- id: web-development
  name: Web development
  description: Building for the web, in the browser and on the server.
  parent: applications
  aliases: [web dev]
  keywords: [web framework, progressive web app, PWA, static site generator, htmx, WordPress, Drupal, Jamstack,
    web developer]
  hints: [web app, web application, website, HTML, browser]

- id: frontend
  name: Frontend
  description: User interfaces in the browser, and their frameworks.
  parent: web-development
  aliases: [front-end, frontend development]
  keywords: [Svelte, SvelteKit, SolidJS, Ember.js, web component, single-page app, single-page application,
    micro-frontend, server-side rendering, shadow DOM, virtual DOM, Alpine.js, Qwik, client-side rendering,
    front-end framework, frontend framework]
  ambiguous: [frontend, front-end, DOM, Astro]
  hints: [HTML, CSS, component, UI, hydration, JavaScript, browser]

- id: react
  name: React
  description: The React library and the frameworks built on it.
  parent: frontend
  also: [javascript]
  aliases: [React.js]
  keywords: [Next.js, JSX, Redux, React hook, useEffect, useState, React Server Components, React Router, TanStack,
    Preact]
  ambiguous: [React]
  hints: [component, props, hook, re-render]

- id: vue
  name: Vue
  description: The Vue framework and its ecosystem.
  parent: frontend
  also: [javascript]
  aliases: [Vue.js]
  keywords: [Nuxt, Pinia, Vuex]
  ambiguous: [Vue]
  hints: [component]

- id: angular
  name: Angular
  description: The Angular framework.
  parent: frontend
  also: [javascript]
  aliases: [AngularJS]
  keywords: [RxJS, NgRx]
  ambiguous: [Angular]
  hints: [component, directive, TypeScript]

- id: css
  name: CSS
  description: Layout, styling and animation on the web.
  parent: frontend
  incidental: true
  keywords: [flexbox, Tailwind CSS, Sass, container query, stylesheet, media query, CSS-in-JS, PostCSS,
    styled-components]
  ambiguous: [Tailwind]
  hints: [selector, layout]

- id: web-performance
  name: Web performance
  description: Pages that load and respond quickly.
  parent: web-development
  also: [frontend, performance]
  aliases: [webperf]
  keywords: [Core Web Vitals, Web Vitals, Largest Contentful Paint, Interaction to Next Paint, bundle size,
    page load time, code splitting, page speed, TTFB, page load performance, frontend performance]
  hints: [Lighthouse, LCP, lazy loading, page load]

- id: browsers
  name: Browsers
  description: Browser engines, extensions and web standards.
  parent: applications
  incidental: true
  aliases: [web browser, web platform, web standards]
  keywords: [browser engine, Firefox, Chromium, WebKit, browser extension, Chrome extension, Google Chrome, WHATWG,
    W3C, service worker, web engine, servoshell, Internet Explorer, Microsoft Edge]
  ambiguous: [browsers, browser, Chrome, Safari, Servo, Ladybird, Gecko]
  hints: [DOM, rendering engine, Mozilla, layout engine, webview]

- id: accessibility
  name: Accessibility
  description: Software that everyone can use.
  parent: applications
  aliases: [a11y]
  keywords: [screen reader, WCAG, assistive technology, VoiceOver, TalkBack, WAI-ARIA, accessible web, accessible app,
    accessible design, accessible component]
  ambiguous: [accessibility, ARIA]
  hints: [alt text, keyboard navigation, disability, contrast, accessible]

- id: design-systems
  name: Design and UX
  description: Interface design, design systems and user research.
  parent: applications
  aliases: [design system, UX, user experience, product design]
  keywords: [UI design, UX design, Figma, Storybook, design token, component library, user research,
    usability testing, interaction design, Material Design, dark mode]
  ambiguous: [user experience, product design]
  hints: [designer, typography, usability, user interface]

- id: mobile
  name: Mobile development
  description: Building and shipping apps for phones and tablets.
  parent: applications
  incidental: true
  aliases: [mobile]
  keywords: [mobile app, mobile application, mobile engineering, mobile developer, Kotlin Multiplatform]
  ambiguous: [mobile]
  hints: [iOS, Android, App Store]
  ignore: [mobile network, mobile robot, mobile operator, mobile carrier]

- id: ios
  name: iOS
  description: Apps for iPhone and iPad.
  parent: mobile
  keywords: [iPadOS, UIKit, SwiftUI, Xcode, TestFlight, watchOS, CocoaPods, Objective-C, App Clip]
  ambiguous: [Core Data]
  hints: [iPhone, iPad, App Store, WWDC]

- id: android
  name: Android
  description: The Android platform and its apps.
  parent: mobile
  keywords: [Jetpack Compose, AOSP, APK, Android Studio]
  hints: [Google Play, Play Store, Kotlin, Gradle]

- id: react-native
  name: React Native
  description: Native apps written with React.
  parent: mobile
  keywords: [Expo SDK, Expo Router, Expo Go]
  hints: [Expo, Hermes]

- id: flutter
  name: Flutter and Dart
  description: Cross-platform apps with Flutter and the Dart language.
  parent: mobile
  aliases: [Flutter, Dart]
  keywords: [pub.dev]
  ambiguous: [Flutter, Dart]
  hints: [widget]

- id: desktop
  name: Desktop apps
  description: Native and cross-platform desktop software and its toolkits.
  parent: applications
  aliases: [desktop application]
  keywords: [Tauri, GTK, Qt, AppKit, GUI toolkit, UI toolkit, GUI framework, WinUI, Mac app]
  ambiguous: [Electron]
  hints: [GUI, widget]

- id: graphics
  name: Computer graphics
  description: Rendering in two and three dimensions.
  parent: applications
  aliases: [graphics, rendering]
  keywords: [ray tracing, path tracing, shader, Vulkan, OpenGL, WebGL, WebGPU, wgpu, DirectX, Direct3D, rasterization,
    Gaussian splatting, three.js, SPIR-V, vector graphics, Bezier, Skia, font rendering, SIGGRAPH, DLSS, OpenUSD,
    neural rendering, ray-traced, path-traced, real-time rendering, 3D rendering, 3D graphics, 3D modeling, 3D scene,
    global illumination, radiance field, render pipeline, anti-aliasing, texture mapping, 3D artist, 3D content,
    3D asset, 3D animation, 3D model, GPU rendering]
  ambiguous: [graphics, Blender, NeRF]
  hints: [rendering, renderer, texture, mesh, 3D, pixel, SVG, glyph, visual effects, VFX]
  ignore: [graphics card]

- id: game-development
  name: Game development
  description: Game engines and the making of games.
  parent: applications
  aliases: [gamedev]
  keywords: [game engine, Unreal Engine, Godot, game developer, game design, Unity engine, Unity3D, game server]
  ambiguous: [Bevy]
  hints: [Unity, gameplay, multiplayer, game studio]

- id: ar-vr
  name: AR and VR
  description: Augmented, virtual and mixed reality.
  parent: applications
  aliases: [virtual reality, augmented reality, mixed reality, VR]
  keywords: [visionOS, ARKit, ARCore, WebXR, OpenXR, spatial computing, Vision Pro]
  ambiguous: [XR]
  hints: [headset]

- id: video
  name: Video and audio
  description: Encoding, streaming and playing media.
  parent: applications
  aliases: [video streaming]
  keywords: [FFmpeg, codec, AV1, H.264, HEVC, WebRTC, transcoding, video encoding, adaptive bitrate, GStreamer,
    video player, audio processing, video compression, MPEG-DASH, VP9, RTMP, video encoder]
  ambiguous: [HLS]
  hints: [bitrate, playback, live streaming, video editing]

- id: geospatial
  name: Maps and geospatial
  description: Maps, routing and data about places.
  parent: applications
  aliases: [geospatial, GIS]
  keywords: [PostGIS, OpenStreetMap, MapLibre, Mapbox, vector tile, geocoding, GeoJSON, spatial index,
    satellite imagery, GDAL, Earth observation, remote sensing, KML, Google Earth, QGIS, ArcGIS, OpenLayers, CesiumJS,
    Leaflet.js, shapefile]
  hints: [map, raster, latitude]

- id: payments
  name: Payments
  description: "Moving money: payments, billing and ledgers."
  parent: applications
  aliases: [fintech]
  keywords: [payment processing, payment system, payment gateway, payment platform, billing system, double-entry,
    PCI DSS, chargeback, payment method, usage-based billing, open banking, credit card processing, Apple Pay,
    Google Pay]
  ambiguous: [payments, payment, billing, PayPal]
  hints: [checkout, ledger, invoice, merchant, Stripe, refund]

- id: email
  name: Email and notifications
  description: Sending and receiving mail and push messages at scale.
  parent: applications
  incidental: true
  keywords: [SMTP, IMAP, DMARC, DKIM, push notification, email deliverability, notification system, mail server,
    email security, Mailchimp, SendGrid, HTML email, email client, transactional email]
  ambiguous: [email, emails, e-mail, Postfix]
  hints: [inbox, spam, mailbox, newsletter]

- id: blockchain
  name: Blockchain
  description: Distributed ledgers and smart contracts.
  parent: applications
  aliases: [Web3]
  keywords: [Ethereum, Bitcoin, smart contract, cryptocurrency, Solana, stablecoin, DeFi]
  ambiguous: [Solidity]
  hints: [wallet, crypto]

# Systems and hardware

- id: systems
  name: Systems
  description: Operating systems and the layers just above the hardware.
  broad: true
  aliases: [systems programming]
  hints: [systems]

- id: operating-systems
  name: Operating systems
  description: Kernels, drivers, processes and system calls.
  parent: systems
  broad: true
  incidental: true
  keywords: [syscall, system call, FreeBSD, OpenBSD, NetBSD, Unix, POSIX, device driver, microkernel, bootloader,
    illumos, unikernel]
  hints: [kernel, userspace, scheduler, interrupt, page table]
  ignore: [robot operating system]

- id: linux
  name: Linux
  description: The Linux kernel and its distributions.
  parent: operating-systems
  also: [operating-systems]
  incidental: true
  keywords: [Ubuntu, Debian, systemd, RHEL, cgroup, io_uring, Wayland, CentOS, SELinux, kernel module, Fedora Linux,
    AppArmor, seccomp, Flatpak, LinuxFest, iptables]
  ambiguous: [Fedora, GNOME]
  hints: [kernel, distro]

- id: ebpf
  name: eBPF
  description: Programs that run safely inside the kernel.
  parent: linux
  aliases: [BPF]
  keywords: [bpftrace, XDP, libbpf, Cilium]

- id: windows
  name: Windows
  description: Microsoft Windows and developing for it.
  parent: operating-systems
  incidental: true
  aliases: [Microsoft Windows]
  keywords: [Win32, WSL, Windows Server, Windows 11, Windows 10]
  ambiguous: [Windows]
  hints: [PowerShell, DLL]

- id: macos
  name: macOS
  description: Apple's desktop system and developing for it.
  parent: operating-systems
  incidental: true
  aliases: [OS X]
  keywords: [AppKit, Mac app, AppleScript]
  hints: [Mac, MacBook, Apple silicon]

- id: virtualization
  name: Virtualization
  description: Hypervisors, virtual machines and sandboxes.
  parent: systems
  aliases: [virtualisation]
  keywords: [hypervisor, KVM, QEMU, microVM, VMware, gVisor, Proxmox, KubeVirt, Hyper-V, Kata Containers, vSphere,
    VM snapshot]
  ambiguous: [Firecracker, virtual machine]
  hints: [VM, guest, sandbox]

- id: hardware
  name: Hardware
  description: Chips, servers and devices.
  broad: true
  aliases: [computer hardware]
  keywords: [motherboard, PCIe, DRAM, DDR5, CXL, PCB, HBM, circuit board, server hardware, hardware design]
  ambiguous: [hardware]
  hints: [chip, silicon, firmware, cooling, chassis]

- id: cpu
  name: CPUs
  description: Processors, instruction sets and low-level code.
  parent: hardware
  incidental: true
  aliases: [CPU architecture]
  keywords: [x86, ARM64, AArch64, RISC-V, SIMD, AVX, AVX2, microarchitecture, branch prediction, instruction set,
    Ryzen, EPYC, Xeon, Graviton, Graviton2, Graviton3, Graviton4, Threadripper, assembly language, cache line, NUMA]
  ambiguous: [cpus, cpu, ARM]
  hints: [processor, core, register, instruction, Apple silicon]

- id: gpu
  name: GPU
  description: "Graphics processors: programming them, running fleets of them and getting the most from them."
  parent: hardware
  aliases: [GPU computing, GPGPU, graphics card]
  keywords: [ROCm, NVLink, H100, H200, A100, B200, B300, GB200, GB300, NVL72, MI300X, MI355X, AMD Instinct, GeForce,
    Radeon, RTX, tensor core, NCCL, OpenCL, SYCL, WebGPU, VRAM, compute shader, DGX, NVIDIA Blackwell,
    Vera Rubin NVL72, TensorRT, oneAPI, FlashAttention, Triton kernel, L40S, V100, GH200, Grace Hopper Superchip,
    MI250, HGX]
  hints: [NVIDIA, Blackwell, Hopper, HBM, Vera Rubin, kernel, GEMM]

- id: cuda
  name: CUDA
  description: NVIDIA's platform for programming GPUs.
  parent: gpu
  keywords: [cuDNN, cuBLAS, nvcc, PTX, Nsight, CuPy, cuTile, cuDF]
  ambiguous: [CUTLASS]
  hints: [warp, thread block, shared memory]

- id: ai-accelerators
  name: AI accelerators
  description: Chips built for machine learning, other than GPUs.
  parent: hardware
  aliases: [AI chip, AI hardware]
  keywords: [TPU, Trainium, Inferentia, NPU, LPU, Cerebras, Intel Gaudi, MTIA, neural engine, Tenstorrent,
    tensor processing unit]
  hints: [accelerator, ASIC]

- id: semiconductors
  name: Semiconductors
  description: Designing and making chips.
  parent: hardware
  aliases: [chip design]
  keywords: [FPGA, ASIC, Verilog, VHDL, TSMC, chiplet, EUV, lithography, tapeout, electronic design automation]
  hints: [wafer, transistor, foundry, fab, silicon]

- id: embedded
  name: Embedded and IoT
  description: Firmware, microcontrollers and connected devices.
  parent: hardware
  aliases: [embedded systems, IoT, Internet of Things]
  keywords: [microcontroller, firmware, Raspberry Pi, Arduino, ESP32, STM32, RTOS, MQTT, Jetson, Yocto,
    Bluetooth Low Energy, LoRaWAN, FreeRTOS, I2C, UART, embedded device, embedded Linux, sensor data, sensor network,
    embedded software]
  hints: [sensor, embedded, Bluetooth]

- id: robotics
  name: Robotics
  description: Robots, autonomous vehicles and the software that moves them.
  parent: applications
  aliases: [robot]
  keywords: [robotic, autonomous vehicle, self-driving car, autonomous driving, physical AI, embodied AI, ROS 2,
    humanoid, robotaxi, Isaac Sim, Isaac Lab, sim-to-real, lidar, MuJoCo, autonomous machine, robot arm, cobot,
    motion planning, Isaac ROS]
  ambiguous: [robot, robots]
  hints: [manipulation, drone, locomotion, dexterity]
  ignore: [robots.txt]

- id: quantum-computing
  name: Quantum computing
  description: Quantum hardware, algorithms and error correction.
  parent: systems
  aliases: [quantum computer]
  keywords: [qubit, quantum error correction, quantum circuit, Qiskit, quantum algorithm, CUDA-Q, cuQuantum,
    Amazon Braket, quantum processor]
  hints: [quantum]

- id: hpc
  name: High-performance computing
  description: Supercomputers, clusters and large parallel jobs.
  parent: systems
  aliases: [HPC, supercomputing]
  keywords: [supercomputer, Slurm, MPI, OpenMP, ParallelCluster, exascale, Elastic Fabric Adapter,
    Parallel Computing Service, TOP500, parallel computing, HTCondor, PBS Pro, high-throughput computing, LINPACK,
    petaflop, Green500, parallel file system, Spack]
  ambiguous: [Lustre]
  hints: [InfiniBand, job scheduler, compute node, simulation, AWS Batch, cluster, grid computing, batch job,
    tightly coupled]

- id: scientific-computing
  name: Scientific computing
  description: Numerical methods and simulation for science and engineering.
  parent: applications
  aliases: [numerical computing, computational science]
  keywords: [SciPy, NumPy, SciML, differential equation, linear algebra, computational fluid dynamics, CFD,
    molecular dynamics, finite element, numerical method, Monte Carlo simulation, weather forecasting,
    weather prediction, climate model, floating point, BLAS, LAPACK, computational chemistry, scientific Python,
    automatic differentiation, materials science, OpenFOAM, PDE, numerical simulation, physics simulation,
    scientific simulation, scientific software, research computing, scientific workload, fluid dynamics,
    fluid simulation, computer-aided engineering, multiphysics, numerical analysis, GROMACS, LAMMPS, Ansys, MATLAB,
    PETSc, SymPy, quantum chemistry, density functional theory, climate simulation, weather model, agent-based model,
    agent-based simulation, physics-informed, sparse matrix, ODE solver, scientific machine learning,
    computational physics, earth system model, seismic imaging, reservoir simulation, engineering simulation,
    finite difference]
  hints: [simulation, solver, physics, numerical, scientific, digital twin]

- id: bioinformatics
  name: Computational biology
  description: Software and models for biology and medicine.
  parent: scientific-computing
  aliases: [bioinformatics, genomics]
  keywords: [AlphaFold, drug discovery, protein structure, protein folding, protein design, BioNeMo, Nextflow,
    cryo-EM, medical imaging, DNA sequencing, genomic, proteomics, omics, drug design, RNA-seq, gene expression,
    genome sequencing, variant calling, molecular docking, protein language model]
  ambiguous: [life sciences]
  hints: [protein, genome, molecule, biology, DNA, clinical, single-cell]

# Infrastructure

- id: infrastructure
  name: Infrastructure
  description: The machines, networks and platforms that software runs on.
  broad: true
  aliases: [infra]
  ambiguous: [infrastructure]
  hints: [fleet, provisioning, capacity, cluster, server]

- id: cloud
  name: Cloud computing
  description: Running on rented infrastructure.
  parent: infrastructure
  incidental: true
  aliases: [cloud]
  keywords: [multi-cloud, multicloud, hybrid cloud, private cloud, public cloud, cloud infrastructure, OpenStack,
    Oracle Cloud, IaaS, PaaS, cloud service provider, cloud platform, cloud region, DigitalOcean, Hetzner,
    hyperscaler]
  ambiguous: [in the cloud, to the cloud]
  hints: [cloud provider, region, availability zone, cloud]
  ignore: [point cloud, cloud native]

- id: aws
  name: AWS
  description: Amazon Web Services.
  parent: cloud
  aliases: [Amazon Web Services]
  keywords: [EC2, Amazon S3, DynamoDB, CloudFormation, CloudFront, CloudWatch, Fargate, SageMaker, Amazon Bedrock,
    EKS, Amazon ECS, Amazon RDS, Amazon Aurora, "re:Invent", SQS, Amazon FSx]
  hints: [S3, Amazon, IAM, EBS]

- id: google-cloud
  name: Google Cloud
  description: Google's cloud platform.
  parent: cloud
  aliases: [GCP, Google Cloud Platform]
  keywords: [GKE, BigQuery, Cloud Run, Vertex AI, Cloud Spanner, Firebase, App Engine, Compute Engine, AlloyDB]

- id: azure
  name: Azure
  description: Microsoft's cloud platform.
  parent: cloud
  aliases: [Microsoft Azure]
  keywords: [Cosmos DB, Azure DevOps, Azure OpenAI, Microsoft Foundry]
  ambiguous: [Azure, AKS]

- id: serverless
  name: Serverless
  description: Running code without managing servers.
  parent: cloud
  keywords: [AWS Lambda, Lambda function, Cloudflare Workers, Durable Objects, Cloud Functions, Azure Functions,
    Knative, FaaS, edge function]
  hints: [cold start, Lambda, scale to zero]

- id: cloud-costs
  name: Cost optimization
  description: Understanding and cutting what infrastructure costs.
  parent: infrastructure
  aliases: [FinOps, cloud cost]
  keywords: [cloud spend, cloud bill, AWS bill, Spot Instance, reserved instance, rightsizing, infrastructure cost,
    cost optimisation, cost attribution]
  hints: [cost, cost savings, spend, pricing, cheaper]

- id: containers
  name: Containers
  description: Container images, runtimes and registries.
  parent: infrastructure
  aliases: [containerization]
  keywords: [containerd, Podman, container image, container runtime, container registry, runc, containerized,
    Apptainer, Amazon ECS, Amazon ECR, Fargate, container orchestration, OCI image, distroless, LXC, CRI-O]
  ambiguous: [containers, container]
  hints: [OCI, Docker, sidecar, namespace]
  ignore: [container query, shipping container, dependency injection container, DI container, IoC container,
    blob container, storage container]

- id: docker
  name: Docker
  description: Building and running containers with Docker.
  parent: containers
  incidental: true
  keywords: [Dockerfile, BuildKit, Docker Compose]
  ignore: [dockers]

- id: kubernetes
  name: Kubernetes
  description: Running and extending the container orchestrator.
  parent: infrastructure
  aliases: [K8s]
  keywords: [kubectl, kubelet, EKS, GKE, OpenShift, Helm chart, Kustomize, k3s, Karpenter, KubeCon, StatefulSet,
    DaemonSet, CRD, Kubeflow, Kueue, kube]
  ambiguous: [Helm, AKS]
  hints: [pod, cluster, operator, CNCF, cloud native, ingress, etcd]

- id: service-mesh
  name: Service meshes and proxies
  description: Proxies, gateways and load balancers between services.
  parent: networking
  incidental: true
  aliases: [service mesh, load balancing]
  keywords: [Istio, Linkerd, load balancer, reverse proxy, NGINX, HAProxy, Traefik, Envoy proxy, Gateway API,
    ingress controller]
  ambiguous: [Envoy, load balancing]
  hints: [proxy, sidecar, upstream]

- id: devops
  name: DevOps
  description: Building, shipping and operating software as one practice.
  parent: infrastructure
  keywords: [DevSecOps, ChatOps]

- id: ci-cd
  name: CI/CD
  description: Building, testing and releasing every change.
  parent: devops
  aliases: [continuous integration, continuous delivery, continuous deployment, CICD]
  keywords: [GitHub Actions, GitLab CI, CircleCI, Buildkite, Argo CD, ArgoCD, GitOps, CI pipeline,
    deployment pipeline, canary deployment, canary release, blue-green deployment, progressive delivery,
    release engineering, Tekton, Spinnaker, TeamCity]
  ambiguous: [Jenkins, CI]
  hints: [deploy, rollout, rollback, pipeline, runner]

- id: feature-flags
  name: Feature flags
  description: Turning behaviour on and off without a deploy.
  parent: devops
  aliases: [feature toggle]
  keywords: [LaunchDarkly, OpenFeature, feature flagging]

- id: infrastructure-as-code
  name: Infrastructure as code
  description: Declaring infrastructure and configuration in files.
  parent: devops
  aliases: [IaC, configuration management]
  keywords: [Pulumi, Ansible, CloudFormation, AWS CDK, Crossplane, SaltStack]
  ambiguous: [Puppet, Bicep]

- id: terraform
  name: Terraform
  description: Terraform, OpenTofu and their providers.
  parent: infrastructure-as-code
  aliases: [OpenTofu]
  keywords: [Terragrunt]
  hints: [HCL, HashiCorp]

- id: platform-engineering
  name: Platform engineering
  description: Internal platforms that product teams build on.
  parent: infrastructure
  keywords: [internal developer platform, developer portal, platform team, golden path, paved road]
  ambiguous: [Backstage]
  hints: [self-service, service catalog]

- id: observability
  name: Observability
  description: Seeing what running systems do, through metrics, logs and traces.
  parent: infrastructure
  incidental: true
  aliases: [o11y, monitoring]
  keywords: [Grafana, Datadog, distributed tracing, Jaeger, Zipkin, structured logging, log management, Splunk,
    Fluentd, Fluent Bit, Logstash, New Relic, error tracking, real user monitoring, APM, PromQL, Alertmanager,
    Dynatrace, log aggregation, synthetic monitoring, Nagios, Zabbix, StatsD]
  ambiguous: [monitoring, logging, telemetry, alerting, Prometheus]
  hints: [metrics, tracing, trace, dashboard, alert, log, instrumentation]

- id: opentelemetry
  name: OpenTelemetry
  description: The open standard for traces, metrics and logs.
  parent: observability
  aliases: [OTel]
  keywords: [OTLP]

- id: reliability
  name: Reliability
  description: Keeping services up, and designing for failure.
  parent: infrastructure
  aliases: [SRE, site reliability engineering, site reliability]
  keywords: [SLO, error budget, high availability, fault tolerance, fault-tolerant, disaster recovery,
    chaos engineering, failover, circuit breaker, load shedding, graceful degradation, fault injection,
    service level objective, SREcon, service level indicator, retry storm, thundering herd, exponential backoff,
    cascading failure, single point of failure]
  ambiguous: [reliability, resilience, resiliency]
  hints: [uptime, downtime, availability, retry, redundancy, timeout, outage]

- id: incidents
  name: Incidents
  description: Outages, on-call and what was learned.
  parent: reliability
  aliases: [incident response, incident management, postmortem, post-mortem]
  keywords: [incident report, incident review, root cause analysis, PagerDuty, runbook, outage postmortem,
    on-call rotation, service outage, partial outage, database outage]
  ambiguous: [outage, incidents, incident, postmortem, post-mortem, on-call]
  hints: [root cause, downtime, mitigation, remediation]

- id: scalability
  name: Scalability
  description: Handling more traffic, data and users.
  parent: infrastructure
  keywords: [autoscaling, auto-scaling, autoscaler, horizontal scaling, capacity planning, rate limiting,
    rate limiter, backpressure, rate limit, how we scaled]
  ambiguous: [scalability, sharding]
  hints: [scaling, at scale, requests per second, QPS, traffic spike]

- id: distributed-systems
  name: Distributed systems
  description: Consensus, replication and consistency across machines.
  parent: infrastructure
  aliases: [distributed computing]
  keywords: [Paxos, consensus algorithm, consensus protocol, CRDT, eventual consistency, linearizability,
    leader election, CAP theorem, consistent hashing, distributed lock, two-phase commit, vector clock, Jepsen,
    ZooKeeper, etcd, distributed transaction, gossip protocol, network partition, strong consistency, Byzantine fault]
  ambiguous: [Raft]
  hints: [quorum, replication, consensus, replica, consistency, distributed, split brain, local-first]

- id: workflow-orchestration
  name: Workflow orchestration
  description: Scheduling jobs and running long-lived workflows.
  parent: infrastructure
  aliases: [durable execution, workflow engine]
  keywords: [Step Functions, Argo Workflows, Cadence workflow, Temporal workflow, job queue, background job,
    task queue, cron job, job scheduling, AWS Batch, workflow orchestrator, Kubeflow Pipelines, Flyte]
  ambiguous: [Temporal, Cadence, Celery]
  hints: [workflow, orchestration, orchestrator, DAG, worker, scheduler]

- id: caching
  name: Caching
  description: Keeping results close at hand, and knowing when to drop them.
  parent: infrastructure
  incidental: true
  aliases: [cache]
  keywords: [Memcached, cache invalidation, cache eviction, distributed cache, cache stampede, LRU]
  ambiguous: [cache]
  hints: [cache hit, cache miss, TTL, eviction, cached]
  ignore: [KV cache]

- id: storage
  name: Storage
  description: File systems, object stores and disks.
  parent: infrastructure
  incidental: true
  aliases: [data storage]
  keywords: [object storage, object store, block storage, file system, Ceph, ZFS, Btrfs, ext4, NVMe, MinIO,
    erasure coding, Amazon S3, NFS, HDFS, storage system, blob storage, RAID array, hard drive, distributed storage,
    Amazon EBS, Amazon EFS, storage tier, backup system, LVM]
  ambiguous: [storage, SSD, S3, filesystem, filesystems]
  hints: [disk, IOPS, bucket, backup, durability, petabyte]

- id: networking
  name: Networking
  description: Protocols and networks, from the data centre to the internet.
  parent: infrastructure
  incidental: true
  aliases: [computer networking]
  keywords: [TCP, UDP, BGP, IPv6, IPv4, Ethernet, InfiniBand, RDMA, VPN, WireGuard, VPC, anycast, congestion control,
    packet loss, network protocol, Wi-Fi, SDN, DPU, Spectrum-X, 5G, internet traffic, subnet, RPKI, Tailscale,
    network switch, network fabric, network interface, network topology, network latency, SmartNIC, RoCE, VXLAN, VLAN,
    DHCP, MPLS, OSPF, DPDK]
  ambiguous: [networking, NAT]
  hints: [network, packet, bandwidth, router, routing, IP address, socket, switch]
  ignore: [social networking]

- id: dns
  name: DNS
  description: The domain name system.
  parent: networking
  aliases: [domain name system]
  keywords: [DNSSEC, nameserver, CoreDNS, Route 53]
  hints: [resolver, domain name]

- id: http
  name: HTTP
  description: The web's protocols and their servers.
  parent: networking
  incidental: true
  keywords: [HTTP/2, HTTP/3, QUIC, WebSocket, server-sent events, HTTP header, HTTP caching, CORS, WebTransport]
  ambiguous: [http]
  hints: [status code, header, web server]

- id: cdn
  name: CDN and edge
  description: Serving content and running code close to users.
  parent: infrastructure
  aliases: [CDN, edge computing, content delivery network]
  keywords: [Cloudflare Workers, CloudFront, Fastly, Akamai, edge network, edge cache]
  hints: [edge, origin server, point of presence]

- id: data-centers
  name: Data centers
  description: Buildings, racks, power and cooling.
  parent: infrastructure
  aliases: [datacenter, data centre]
  keywords: [AI factory, liquid cooling, colocation, bare metal, rack-scale, Open Compute Project,
    power usage effectiveness, server rack, data hall, immersion cooling, server room, server farm]
  hints: [rack, megawatt, gigawatt, cooling, power grid]

- id: ai-infrastructure
  name: AI infrastructure
  description: The clusters and platforms that train and serve models.
  parent: ai
  aliases: [ML infrastructure, AI infra]
  keywords: [AI factory, GPU cluster, AI supercomputer, training cluster, AI data center, AI compute]
  hints: [AI workload, gigawatt, compute capacity]

# Data

- id: data
  name: Data
  description: Storing, moving and learning from data.
  broad: true
  aliases: [big data]
  hints: [data]

- id: databases
  name: Databases
  description: Database systems and how to run them.
  parent: data
  aliases: [DBMS]
  keywords: [RDBMS, OLTP, CockroachDB, TiDB, YugabyteDB, FoundationDB, SQL Server, Oracle Database, Cloud Spanner,
    ORM, connection pooling, database sharding, read replica, database index, database schema, relational database,
    database replication, slow query]
  ambiguous: [databases, database]
  hints: [query, schema, index, transaction, replication, sharding, table, SQL]

- id: database-internals
  name: Database internals
  description: Query engines, storage engines and transactions.
  parent: databases
  aliases: [query engine, query optimization]
  keywords: [storage engine, query planner, query optimizer, query plan, LSM tree, write-ahead log, MVCC, RocksDB,
    isolation level, vectorized execution, predicate pushdown, hash join, DataFusion, query execution]
  hints: [B-tree, compaction, WAL, join]

- id: sql
  name: SQL
  description: Writing and tuning SQL.
  parent: databases
  incidental: true
  keywords: [window function, common table expression, stored procedure, materialized view, T-SQL]
  hints: [query, join, CTE]
  ignore: [Cloud SQL]

- id: postgresql
  name: PostgreSQL
  description: PostgreSQL and its extensions.
  parent: databases
  aliases: [Postgres]
  keywords: [psql, pgvector, PgBouncer, PostGIS, autovacuum, Citus, TimescaleDB, PGConf, Patroni, JSONB, pg_dump,
    pg_restore, pg_upgrade, PGCon, PL/pgSQL, pgTAP, pg_stat_statements]
  hints: [vacuum, WAL, Supabase]

- id: mysql
  name: MySQL
  description: MySQL and the systems built on it.
  parent: databases
  keywords: [MariaDB, InnoDB, Vitess, binlog, ProxySQL, mysqldump, XtraBackup, MyISAM]

- id: sqlite
  name: SQLite
  description: The embedded SQL database.
  parent: databases
  keywords: [sqlite3, libSQL, Litestream]

- id: redis
  name: Redis
  description: Redis and stores that speak its protocol.
  parent: databases
  keywords: [Valkey, ElastiCache, KeyDB]
  hints: [RESP]

- id: nosql
  name: NoSQL
  description: Key-value, document and wide-column stores.
  parent: databases
  keywords: [DynamoDB, ScyllaDB, Apache Cassandra, HBase, Bigtable, Couchbase, CouchDB, key-value store,
    document database, Firestore, Cosmos DB, Riak]
  ambiguous: [Cassandra]

- id: mongodb
  name: MongoDB
  description: The MongoDB document database.
  parent: nosql
  aliases: [Mongo]
  keywords: [WiredTiger, BSON]

- id: graph-databases
  name: Graphs and knowledge graphs
  description: Storing and querying connected data.
  parent: data
  aliases: [graph database, knowledge graph]
  keywords: [Neo4j, SPARQL, GraphRAG, graph neural network, graph analytics, RDF]
  hints: [Cypher, ontology]

- id: time-series
  name: Time series
  description: Storing and forecasting measurements over time.
  parent: data
  aliases: [timeseries]
  keywords: [InfluxDB, TimescaleDB, TSDB, VictoriaMetrics, demand forecasting, ARIMA]
  hints: [forecasting, seasonality, anomaly detection]

- id: vector-search
  name: Vector search
  description: Similarity search over embeddings, and the databases for it.
  parent: search
  aliases: [vector database]
  keywords: [semantic search, similarity search, nearest neighbor search, approximate nearest neighbor, HNSW,
    pgvector, FAISS, Weaviate, Qdrant, Milvus, vector store, vector index, vector DB, hybrid search, multi-vector,
    sparse vector, dense vector]
  ambiguous: [Pinecone]
  hints: [embedding, vector]

- id: search
  name: Search
  description: Indexing, retrieving and ranking documents.
  parent: data
  aliases: [information retrieval]
  keywords: [full-text search, inverted index, BM25, Lucene, Solr, search ranking, search relevance, learning to rank,
    reranker, reranking, Algolia, Meilisearch, search index, query understanding, search infrastructure, PageRank]
  ambiguous: [search, search engine]
  hints: [retrieval, ranking, relevance, search result, indexing, crawler]
  ignore: [binary search, tree search, architecture search, beam search, grid search, job search, search for,
    hyperparameter search]

- id: elasticsearch
  name: Elasticsearch
  description: Elasticsearch, OpenSearch and their stacks.
  parent: search
  aliases: [OpenSearch]
  keywords: [Kibana, ELK stack, Elastic Stack]

- id: data-engineering
  name: Data engineering
  description: Pipelines and platforms that move and shape data.
  parent: data
  aliases: [data pipeline]
  keywords: [ETL, ELT, data platform, data engineer, data ingestion, change data capture, Debezium, Fivetran, Airbyte,
    data infrastructure, data mesh, data stack, Hadoop, MapReduce, data orchestration, Dagster, Apache Airflow,
    data integration, Apache Beam, data transformation, data processing pipeline, Apache NiFi, Apache Hive]
  ambiguous: [Airflow, Prefect]
  hints: [pipeline, backfill, ingestion, data team, CDC, batch processing]

- id: dbt
  name: dbt and data modeling
  description: Modelling and transforming data in the warehouse.
  parent: data-engineering
  aliases: [dbt, data modeling, analytics engineering, data modelling]
  keywords: [SQLMesh, star schema, dimensional modeling, semantic layer, slowly changing dimension]

- id: spark
  name: Apache Spark
  description: Large-scale data processing with Spark.
  parent: data-engineering
  aliases: [Spark]
  keywords: [PySpark, Spark SQL, Spark Streaming, Spark job, Structured Streaming]
  ambiguous: [Spark]
  hints: [Databricks, executor, shuffle, DataFrame, Hadoop, RDD]
  ignore: [DGX Spark, Muse Spark, Codex Spark, RTX Spark, GitHub Spark, Gemini Spark]

- id: stream-processing
  name: Streaming and messaging
  description: Event streams, message queues and real-time processing.
  parent: data
  aliases: [stream processing, data streaming, message queue, event streaming]
  keywords: [Flink, RabbitMQ, Apache Pulsar, Kinesis, pub/sub, message broker, streaming data, streaming pipeline,
    SQS, ZeroMQ, AMQP, dead letter queue]
  ambiguous: [NATS]
  hints: [streaming, exactly-once, consumer, producer, queue, watermark]

- id: kafka
  name: Apache Kafka
  description: The Kafka event log and its ecosystem.
  parent: stream-processing
  aliases: [Kafka]
  keywords: [Redpanda, ksqlDB, KRaft mode, WarpStream, Kafka Streams]
  hints: [broker, consumer group, partition, Confluent]
  ignore: [Franz Kafka]

- id: data-warehouses
  name: Data warehouses
  description: Analytical databases and warehouses.
  parent: data
  aliases: [data warehousing, OLAP]
  keywords: [BigQuery, Amazon Redshift, Trino, Apache Druid, Apache Pinot, StarRocks, analytical database,
    columnar database]
  ambiguous: [Snowflake, Redshift, Presto]
  hints: [warehouse, columnar, Databricks]

- id: clickhouse
  name: ClickHouse
  description: The ClickHouse column store.
  parent: data-warehouses
  keywords: [MergeTree, chDB]

- id: duckdb
  name: DuckDB
  description: The in-process analytical database.
  parent: databases
  keywords: [MotherDuck, DuckLake]

- id: data-lakes
  name: Data lakes and formats
  description: Lakehouses, open table formats and columnar files.
  parent: data
  aliases: [data lake, lakehouse]
  keywords: [Apache Iceberg, Delta Lake, Hudi, Apache Parquet, Apache Arrow, PyArrow, table format, Unity Catalog,
    Hive metastore]
  ambiguous: [Iceberg, Parquet]
  hints: [Arrow, columnar, row group]

- id: data-quality
  name: Data quality and governance
  description: Knowing where data came from and whether to trust it.
  parent: data
  aliases: [data quality, data governance]
  keywords: [data lineage, data catalog, data contract, data observability, data validation, metadata management,
    OpenLineage]
  hints: [lineage, freshness]

- id: data-science
  name: Data science
  description: Analysis, statistics and notebooks.
  parent: data
  aliases: [data analysis]
  keywords: [data scientist, Jupyter, JupyterLab, Polars, DataFrame, Bayesian, causal inference, statistical analysis,
    Kaggle, Dask, linear regression, nbdev, cuDF, statistical model, statsmodels, hypothesis testing,
    predictive analytics, seaborn, data wrangling, exploratory analysis, Google Colab]
  ambiguous: [pandas, statistics]
  hints: [notebook, regression, statistical]

- id: analytics
  name: Analytics and visualization
  description: Dashboards, charts and business intelligence.
  parent: data
  aliases: [analytics, data visualization, business intelligence, data analytics, dataviz]
  keywords: [Power BI, Metabase, Apache Superset, D3.js, Matplotlib, Plotly, product analytics, web analytics,
    Streamlit, data visualisation, Google Analytics, Pentaho, Mixpanel]
  ambiguous: [analytics, Tableau, Looker]
  hints: [dashboard, chart, visualization, analyst]

- id: experimentation
  name: Experimentation
  description: A/B tests and the platforms that run them.
  parent: data
  aliases: [A/B testing, A/B test]
  keywords: [experimentation platform, online experiment, multi-armed bandit, CUPED, controlled experiment,
    switchback]
  ambiguous: [experimentation]
  hints: [statistical significance, control group, treatment effect]

# AI

- id: ai
  name: Artificial intelligence
  description: Building, studying and using intelligent systems.
  aliases: [AI]
  keywords: [AGI, superintelligence, OpenAI, Anthropic, DeepMind, chatbot, artificial general intelligence,
    NotebookLM, xAI]
  ambiguous: [A.I]
  ignore: [Ai Weiwei]

- id: machine-learning
  name: Machine learning
  description: Models that learn from data.
  parent: ai
  aliases: [ML]
  keywords: [scikit-learn, XGBoost, LightGBM, gradient boosting, random forest, feature engineering,
    supervised learning, unsupervised learning, semi-supervised, federated learning, hyperparameter, AutoML,
    meta-learning, transfer learning, active learning, NeurIPS, ICML, ICLR, logistic regression, anomaly detection,
    Gradio, zero-shot, few-shot learning, decision tree, support vector machine, k-means, cross-validation,
    predictive model, CatBoost, dimensionality reduction, Gaussian process]
  ambiguous: [hugging face, huggingface]
  hints: [training data, classifier, dataset, model training, overfitting, prediction]

- id: deep-learning
  name: Deep learning
  description: Neural networks and their architectures.
  parent: machine-learning
  aliases: [neural network]
  keywords: [neural net, backpropagation, convolutional, LSTM, RNN, transformer model, transformer architecture,
    attention mechanism, self-attention, mixture of experts, autoencoder, state space model, TensorFlow, Keras,
    gradient descent, self-supervised, contrastive learning, ResNet, linear attention, sparse attention, DNN, softmax,
    ReLU, batch normalization, layer normalization, multi-head attention, positional encoding, activation function,
    U-Net, multilayer perceptron, neural architecture, CNN model, transformer-based, attention head, attention layer,
    hidden layer, graph neural network, neural model]
  ambiguous: [JAX, MoE, Transformer, Transformers]
  hints: [neural, gradient, attention, layer, activation, loss function]

- id: pytorch
  name: PyTorch
  description: The PyTorch framework and its libraries.
  parent: deep-learning
  keywords: [torch.compile, torchvision, ExecuTorch, TorchScript, TorchTitan, FSDP]
  hints: [torch, tensor]

- id: reinforcement-learning
  name: Reinforcement learning
  description: Learning from rewards, in games, robots and language models.
  parent: machine-learning
  aliases: [RL]
  keywords: [RLHF, RLVR, PPO, GRPO, policy gradient, Q-learning, reward model, reward hacking, reward function,
    self-play, AlphaGo, AlphaZero, MuZero, imitation learning, OpenAI Gym, policy optimization, experience replay,
    actor-critic]
  hints: [reward, policy, rollout, Atari]

- id: model-training
  name: Model training
  description: Pre-training and training models at scale.
  parent: machine-learning
  aliases: [distributed training, pre-training, pretraining]
  keywords: [LLM training, scaling law, DeepSpeed, FSDP, Megatron, training run, mixed precision training,
    training loop, AI training, learning rate, large-scale training]
  hints: [training, checkpoint, optimizer, data parallelism, batch size]

- id: fine-tuning
  name: Fine-tuning
  description: Adapting a trained model to a task.
  parent: machine-learning
  aliases: [finetuning, post-training]
  keywords: [finetune, QLoRA, PEFT, SFT, instruction tuning, DPO, knowledge distillation, model distillation, Unsloth,
    supervised fine-tuning]
  ambiguous: [LoRA, distillation, fine-tuning, fine-tune, fine-tuned]
  hints: [adapter, base model]
  ignore: [post-training quantization]

- id: mlops
  name: MLOps
  description: Platforms and practice for machine learning in production.
  parent: machine-learning
  aliases: [ML platform, LLMOps]
  keywords: [feature store, MLflow, Kubeflow, model registry, ML pipeline, machine learning platform,
    machine learning pipeline, experiment tracking, model monitoring, Metaflow, model deployment, ML workflow]
  hints: [SageMaker]

- id: inference
  name: Model inference
  description: Serving models quickly and cheaply.
  parent: machine-learning
  aliases: [inference, model serving, LLM inference, AI inference]
  keywords: [vLLM, SGLang, TensorRT, KV cache, speculative decoding, LLM serving, inference engine, inference server,
    KServe, llm-d, ONNX, time to first token, TTFT, continuous batching, prefill, prefix caching, prompt caching,
    NVIDIA Dynamo, disaggregated serving, PagedAttention, OpenVINO, model server, inference endpoint, inference API,
    inference cost, inference speed, inference latency, inference performance, inference workload, TensorFlow Serving,
    TorchServe, Ray Serve, BentoML, NVIDIA NIM, NIM microservice, inference microservice, inference provider,
    inference throughput, inference optimization]
  ambiguous: [inference]
  hints: [serving, tokens per second, decode, throughput, batching]
  ignore: [type inference, causal inference, Bayesian inference, statistical inference, variational inference,
    inference-time]

- id: quantization
  name: Quantization
  description: Smaller, faster models through lower precision and pruning.
  parent: machine-learning
  aliases: [quantisation, model compression]
  keywords: [quantized, GPTQ, AWQ, GGUF, FP8, FP4, NVFP4, MXFP4, INT4, INT8, model pruning]
  hints: [4-bit, 8-bit, low precision, sparsity]

- id: local-ai
  name: Local and on-device AI
  description: Running models on laptops, phones and edge devices.
  parent: ai
  aliases: [on-device AI, edge AI, local LLM]
  keywords: [Ollama, llama.cpp, LM Studio, MLX, Core ML, local model, TensorFlow Lite, LiteRT, ExecuTorch, AI PC,
    local AI, TinyML, on-device model, on-device inference, llamafile]
  ambiguous: [on-device]
  hints: [locally, GGUF]

- id: generative-ai
  name: Generative AI
  description: Models that write text and code and make images, video and sound.
  parent: ai
  aliases: [GenAI, gen AI]
  keywords: [generative model, foundation model, generative modeling, world model, AI-generated, AI assistant,
    AI chatbot, generative art, NotebookLM, Microsoft Copilot, Microsoft 365 Copilot, Adobe Firefly]
  hints: [generative, chatbot, Copilot, prompt]

- id: llm
  name: Large language models
  description: "Language models: how they work and how to build with them."
  parent: generative-ai
  aliases: [LLM, language model]
  keywords: [GPT, ChatGPT, GPT-4o, Qwen, Qwen2, Qwen3, DeepSeek, Mixtral, Nemotron, Claude Opus, Claude Sonnet,
    Claude Haiku, Kimi K2, context window, reasoning model, chain of thought, frontier model, long context, SLM,
    LangChain, OpenAI o1, OpenAI o3, test-time compute, OLMo, Gemini Pro, Gemini Flash, chat completion,
    reasoning trace, reasoning token, instruction-tuned, OpenRouter, LiteLLM, Opus 4, Opus 5, Sonnet 4, Sonnet 5,
    Haiku 4, OpenAI model, Anthropic model, OpenAI API, Anthropic API, Responses API, input token, output token,
    token usage, token budget, next-token prediction, model hallucination, prompt injection, evals]
  ambiguous: [Claude, Gemini, Llama, Gemma, Mistral, Grok, Kimi, GLM, Phi]
  hints: [prompt, token, chatbot, hallucination, OpenAI, Anthropic, reasoning, tokenizer]
  ignore: [GPT partition, GPT disk, GPT label]

- id: open-models
  name: Open models
  description: Models whose weights anyone can download.
  parent: ai
  aliases: [open weights, open-weight model, open-source model]
  keywords: [open-weight, open-source AI, open-source LLM, gpt-oss, open LLM, OLMo, open language model]
  hints: [Hugging Face, Apache 2.0, weights, Qwen, DeepSeek, Llama, Gemma]

- id: prompt-engineering
  name: Prompt engineering
  description: Writing prompts and managing a model's context.
  parent: llm
  aliases: [prompting, context engineering]
  keywords: [system prompt, few-shot prompting, prompt optimization, DSPy, structured output, in-context learning,
    prompt template]
  ambiguous: [prompting]
  hints: [prompt, few-shot]

- id: rag
  name: Retrieval-augmented generation
  description: Grounding a model's answers in retrieved documents.
  parent: llm
  aliases: [RAG]
  keywords: [retrieval-augmented, GraphRAG, LlamaIndex, agentic retrieval]
  ambiguous: [RAG]
  hints: [retrieval, chunking, retriever, knowledge base]

- id: embeddings
  name: Embeddings
  description: Vectors that stand for text, images and other things.
  parent: machine-learning
  keywords: [embedding model, text embedding, vector embedding, word2vec, sentence transformer,
    representation learning, word embedding]
  ambiguous: [embeddings]
  hints: [cosine similarity, embedding]

- id: ai-agents
  name: AI agents
  description: Models that plan, call tools and act.
  parent: ai
  aliases: [agentic AI, agentic, LLM agent]
  keywords: [multi-agent, tool calling, LangGraph, CrewAI, AutoGen, agent framework, autonomous agent, computer use,
    agent harness, Agents SDK, Agent SDK, subagent, agent skill, A2A, browser agent, agent memory, OpenClaw]
  ambiguous: [agents, agent]
  hints: [tool use, tool call, harness, LLM, function calling]
  ignore: [user agent, travel agent, estate agent, federal agent, FBI agent, SSH agent, Datadog agent, build agent,
    agent-based, Java agent, support agent, human agent, Jenkins agent, CI agent, key agent, agent forwarding,
    monitoring agent, Puppet agent]

- id: mcp
  name: Model Context Protocol
  description: The protocol that connects models to tools and data.
  parent: ai-agents
  aliases: [MCP]
  keywords: [MCP server, MCP client]

- id: ai-coding
  name: AI-assisted coding
  description: Writing software with models and coding agents.
  parent: generative-ai
  aliases: [coding agent, AI-assisted programming, AI coding, vibe coding]
  keywords: [Claude Code, GitHub Copilot, coding assistant, agentic coding, agentic engineering, SWE-bench,
    Gemini CLI, Codex CLI, AI-generated code, AI code review, coding model, code model, Codestral, Devstral,
    AI-assisted development, vibe-coded, AI software engineer, AGENTS.md, OpenCode, AI pair programming,
    AI-written code, AI code generation, AI code editor, spec-driven development, CLAUDE.md, AI code assistant,
    AI programming, AI-assisted engineering, AI-assisted software, Copilot CLI]
  ambiguous: [Codex, Cursor, Devin, Windsurf, Aider]
  hints: [Copilot, code generation, code completion, coding]

- id: ai-evaluation
  name: AI evaluation
  description: Benchmarks and evals that measure what models can do.
  parent: ai
  aliases: [evals, LLM evaluation, model evaluation]
  keywords: [LLM-as-a-judge, LLM judge, SWE-bench, MMLU, Chatbot Arena, MLPerf, ARC-AGI, AI benchmark, LLM benchmark,
    evaluation harness, Terminal-Bench, agent evaluation, evaluating LLMs, evaluating AI, evaluating language models,
    evaluating large language models, eval suite, eval set, evaluation suite, benchmark contamination]
  ambiguous: [eval]
  hints: [benchmark, evaluation, evaluating, leaderboard, grader, rubric]

- id: ai-safety
  name: AI safety
  description: Aligning models, understanding them and limiting their harms.
  parent: ai
  aliases: [AI alignment, responsible AI]
  keywords: [interpretability, misalignment, system card, frontier safety, preparedness framework, AI ethics,
    superalignment, constitutional AI, sycophancy, explainable AI, AI risk, model safety, reward hacking,
    trustworthy AI, sparse autoencoder, safety evaluation, alignment research, Model Spec]
  hints: [alignment, safety, guardrail, safeguard, red teaming, misuse, harmful, bias]

- id: ai-policy
  name: AI policy
  description: Law, regulation and public policy for AI.
  parent: ai
  aliases: [AI regulation, AI governance]
  keywords: [AI Act, sovereign AI, AI Action Plan, AI legislation, AI law]
  hints: [regulation, policymaker, government, export control, legislation]

- id: nlp
  name: Natural language processing
  description: Understanding, classifying and translating text.
  parent: machine-learning
  aliases: [NLP]
  keywords: [machine translation, named entity recognition, sentiment analysis, text classification, spaCy,
    question answering, natural language understanding, topic modeling, text summarization]
  ambiguous: [BERT]
  hints: [tokenization, tokenizer, multilingual, corpus, translation]

- id: computer-vision
  name: Computer vision
  description: Models that understand images and video.
  parent: machine-learning
  keywords: [object detection, image classification, image segmentation, semantic segmentation, image recognition,
    OCR, OpenCV, ImageNet, vision transformer, facial recognition, pose estimation, Segment Anything, vision AI,
    video analytics, 3D reconstruction, vision model, video understanding, DINOv2, DINOv3, object tracking,
    depth estimation, CVPR, ICCV, ECCV, instance segmentation, video segmentation, face detection, optical flow,
    visual recognition, optical character recognition, image captioning, image understanding, visual perception,
    scene understanding]
  ambiguous: [YOLO, DINO]
  hints: [segmentation, vision, camera, bounding box]

- id: multimodal
  name: Multimodal models
  description: Models that combine text, images, audio and video.
  parent: machine-learning
  aliases: [multimodal, multi-modal, multimodal AI]
  keywords: [vision-language, VLM, visual language model, LLaVA, visual reasoning]
  ambiguous: [CLIP]
  hints: [modality]

- id: image-generation
  name: Image and video generation
  description: Diffusion and other models that make pictures and film.
  parent: generative-ai
  aliases: [image generation, video generation, diffusion model]
  keywords: [text-to-image, text-to-video, image-to-video, Stable Diffusion, DALL-E, Midjourney, ComfyUI,
    generative adversarial network, Nano Banana, SDXL, image generator, video model, flow matching, inpainting,
    outpainting]
  ambiguous: [Sora, Veo, Imagen, GAN, FLUX, Diffusers]
  hints: [diffusion, image editing]

- id: speech
  name: Speech and audio AI
  description: Recognising and generating speech and sound.
  parent: machine-learning
  aliases: [speech recognition, text-to-speech, voice AI, speech AI]
  keywords: [speech-to-text, ASR, TTS, speech synthesis, voice agent, voice assistant, voice cloning, WaveNet,
    diarization, music generation, audio generation, audio model, speech model, speech-to-speech, voice model,
    Stable Audio]
  ambiguous: [Whisper]
  hints: [speech, transcription, voice, audio]

- id: recommendations
  name: Recommender systems
  description: Ranking and personalising what people see.
  parent: machine-learning
  aliases: [recommendation system, recommender, RecSys]
  keywords: [recommendation engine, recommendation model, collaborative filtering, feed ranking, ads ranking,
    two-tower, ranking model, candidate generation]
  ambiguous: [personalization]
  hints: [recommendation, ranking, click-through rate]

- id: datasets
  name: Datasets and synthetic data
  description: Collecting, labelling and generating data for models.
  parent: machine-learning
  aliases: [synthetic data]
  keywords: [data labeling, data annotation, data curation, Common Crawl, open dataset, data augmentation]
  hints: [dataset, training data, annotator]

# Security

- id: security
  name: Security
  description: Protecting systems, data and people from attack.
  aliases: [cybersecurity, infosec, cyber security, information security]
  keywords: [threat model, threat modeling, security audit, security engineering, security team, CISO, sandbox escape,
    cyber defense, OWASP, security risk, security best practice, security hardening, security researcher,
    security issue, security hole, antivirus]
  ambiguous: [security, securing, cyber]
  hints: [attacker, attack, secure, threat, malicious, hardening, sandboxing]
  ignore: [national security, Security Council, social security, food security, job security, homeland security,
    energy security, economic security, security forces, security guard, security guarantee]

- id: vulnerabilities
  name: Vulnerabilities
  description: Flaws, exploits and the patches for them.
  parent: security
  aliases: [CVE]
  keywords: [zero-day, 0-day, remote code execution, RCE, buffer overflow, use-after-free, privilege escalation,
    security advisory, security release, security fix, security update, security patch, bug bounty, security flaw,
    responsible disclosure, CVSS, security vulnerability, side-channel, vulnerability in, critical vulnerability,
    path traversal, authentication bypass, Log4Shell, exploit chain, Patch Tuesday, Metasploit]
  ambiguous: [vulnerabilities, vulnerability]
  hints: [exploit, disclosure, attacker, patch, severity]

- id: application-security
  name: Application security
  description: Finding and preventing flaws in applications.
  parent: security
  aliases: [AppSec, web security]
  keywords: [XSS, cross-site scripting, CSRF, SSRF, SQL injection, OWASP, Content Security Policy, WAF,
    web application firewall, penetration testing, pentest, SAST, secure coding, API security, request smuggling,
    clickjacking]

- id: supply-chain-security
  name: Supply chain security
  description: Trusting the code that you depend on and ship.
  parent: security
  aliases: [software supply chain]
  keywords: [supply chain attack, SBOM, Sigstore, SLSA, typosquatting, malicious package, dependency confusion,
    trusted publishing, code signing, malicious crate]
  hints: [supply chain, provenance, attestation, compromised]

- id: authentication
  name: Identity and access
  description: Signing in, and deciding who may do what.
  parent: security
  incidental: true
  aliases: [authentication, authorization, IAM, identity and access management]
  keywords: [OAuth, OAuth2, OIDC, OpenID Connect, SAML, SSO, single sign-on, passkey, WebAuthn, MFA, 2FA, two-factor,
    multi-factor, JWT, RBAC, access control, Keycloak, passwordless, SCIM, SPIFFE, secrets management, LDAP, Kerberos,
    SSH key]
  ambiguous: [auth, authorization]
  hints: [password, credential, login, permission, identity, access token]

- id: cryptography
  name: Cryptography
  description: Encryption, signatures and the protocols built on them.
  parent: security
  incidental: true
  aliases: [encryption]
  keywords: [cryptographic, TLS, mTLS, SSL, OpenSSL, post-quantum, PKI, certificate authority, elliptic curve,
    zero-knowledge proof, AES, ML-KEM, key exchange, end-to-end encrypted, digital signature, homomorphic,
    Let's Encrypt, Ed25519, certificate transparency, confidential computing, PGP, GPG, GnuPG, bcrypt]
  ambiguous: [RSA]
  hints: [certificate, encrypted, cipher, public key, private key]

- id: network-security
  name: Network security
  description: Defending networks against floods, bots and intruders.
  parent: security
  aliases: [zero trust]
  keywords: [DDoS, botnet, SASE, ZTNA, intrusion detection, bot management, bot detection, denial of service,
    microsegmentation, CAPTCHA]
  ambiguous: [firewall, firewalls]

- id: cloud-security
  name: Cloud security
  description: Securing cloud accounts, clusters and containers.
  parent: security
  keywords: [container security, Kubernetes security, CSPM, CNAPP, GuardDuty, AWS security, Open Policy Agent,
    Kyverno, runtime security]
  hints: [misconfiguration, least privilege]

- id: threats
  name: Threats and malware
  description: Attacks in the wild, and how they are detected.
  parent: security
  aliases: [malware, threat intelligence]
  keywords: [ransomware, phishing, data breach, threat actor, spyware, SIEM, threat detection, threat hunting,
    detection engineering, cyberattack, cyber attack, infostealer, rootkit, security incident, security breach,
    social engineering]
  ambiguous: [backdoor, hacked]
  hints: [hacker, breach, attacker, stolen]

- id: reverse-engineering
  name: Reverse engineering
  description: Working out how closed software and hardware work.
  parent: systems
  keywords: [reverse engineer, reverse-engineered, Ghidra, IDA Pro, decompiler, disassembler, binary analysis]
  hints: [disassembly]

- id: ai-security
  name: AI security
  description: Attacks on models and agents, and defences against them.
  parent: security
  aliases: [LLM security, prompt injection]
  keywords: [adversarial example, adversarial attack, data poisoning, agent security, adversarial robustness,
    lethal trifecta, model extraction, membership inference, tool poisoning]
  hints: [jailbreak, red teaming, exfiltration, guardrail]

- id: privacy
  name: Privacy
  description: Protecting personal data, in law and in code.
  parent: data
  aliases: [data privacy, data protection]
  keywords: [GDPR, CCPA, differential privacy, PII, anonymization, privacy-preserving, browser fingerprinting,
    third-party cookie, personally identifiable, privacy law, privacy risk, privacy violation, data broker,
    right to be forgotten, data minimization, location tracking, mass surveillance]
  ambiguous: [privacy, surveillance]
  hints: [personal data, consent, tracking]
  ignore: [privacy policy]

- id: compliance
  name: Compliance
  description: Audits, certifications and regulated workloads.
  parent: security
  keywords: [SOC 2, SOC2, ISO 27001, HIPAA, FedRAMP, PCI DSS, data residency, FIPS, Cyber Resilience Act]
  ambiguous: [compliance]
  hints: [audit, auditor, regulatory]

- id: trust-and-safety
  name: Fraud and abuse
  description: Detecting fraud, spam and harmful content.
  parent: security
  aliases: [trust and safety, fraud detection, content moderation]
  keywords: [fraud prevention, spam detection, account takeover, anti-abuse, abuse detection, deepfake,
    anti-money laundering, CSAM]
  hints: [fraud, spam, abuse, scam, moderation]
