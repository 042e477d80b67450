name: Wobblelight Engine Room
company: Wobblelight Games
site_url: https://engine.wobblelight.example/
tagline: Rendering and engine programming at a fictional game studio.
format: json
posts:
  - slug: gpu-driven-culling
    title: Letting the GPU decide what to draw
    days_ago: 3
    author: Rendering team
    categories: [GPU, Graphics, Vulkan, Performance]
    description: >-
      Our harbour level spent 11 milliseconds a frame issuing draw calls. Culling in a compute shader replaced 38,000
      of them with 46.
    body: |
      The harbour in our next game has 210,000 objects, most of them crates, ropes and gulls. The render thread spent
      11 milliseconds of every frame testing them against the camera and issuing 38,000 draw calls. Then the GPU
      shaded a great many crates that were hidden behind a warehouse.

      We moved the whole decision onto the GPU. Every object's bounds, mesh and material live in one buffer in video
      memory, and the CPU uploads only what has moved. A compute shader tests each object and appends the survivors to
      a list, which Vulkan consumes with one indirect draw per shader pipeline.

      <h2>Hiding things without popping</h2>

      Occlusion culling needs a depth buffer, and the depth buffer does not exist until something has been drawn.
      Borrowing the previous frame's depth made objects appear one frame late whenever the camera swung round a
      corner. Our testers described the effect as haunted.

      The renderer now makes two passes. It first draws whatever was visible in the last frame and reduces the
      resulting depth to a pyramid, where each texel stores the farthest value beneath it. It then tests all objects
      against that pyramid, at four texture reads apiece, and draws those that have just come into view. Nothing
      visible is ever skipped, even after a camera cut.

      <h2>The numbers</h2>

      Draw calls fell from 38,000 to 46, and the render thread's work from 11 milliseconds to 0.9. Culling costs the
      GPU 0.6 milliseconds and saves it 4.1, so the harbour now holds 60 frames per second on our minimum hardware.

      Debugging got harder, since no breakpoint can tell you why a gull has vanished. Build the view that freezes the
      culling camera and colours objects by the test that rejected them. We wrote it last and should have written it
      first.

  - slug: cpp-build-times
    title: How we cut a C++ build from 34 minutes to 9
    days_ago: 8
    author: Tools team
    categories: [C++, Build Systems, CI/CD, Performance]
    body: |
      A clean build of our C++ engine took 34 minutes, and touching the wrong header cost nearly as much. Programmers
      had begun to put code wherever it would compile soonest, which is a poor way to choose an architecture. Before
      buying faster machines, we asked the compiler where the time went.

      Clang's <code>-ftime-trace</code> option writes a profile of each translation unit, and we summed those over all
      3,100 source files. Parsing headers and instantiating templates took 71% of the total. One innocent header for
      vector maths included the logging library, which included the formatting library and much of the standard
      library, and 2,800 files paid for the whole chain.

      We ranked headers by parse time multiplied by the number of files that include them, and fixed the top 30. Most
      needed only a forward declaration or a function body moved out of line. That alone saved 13 minutes.

      Templates came next. The serialiser for our reflection system was instantiated with the same 40 types in
      hundreds of files, and the linker threw away all but one copy. Declaring those as <code>extern template</code>
      and instantiating them once saved another 7 minutes. A small precompiled header, limited to files that change
      less than monthly, saved 5 more.

      A clean build now takes 9 minutes, and the median incremental build fell from 210 seconds to 35. We tried unity
      builds as well, but they made small edits slower and hid missing includes.

      Build time creeps back unless somebody watches it. Our CI now counts the preprocessed lines in each pull request
      and comments when the total grows by more than 1%, naming the include that did it.

  - slug: hardened-cpp
    title: We shipped with C++ bounds checks switched on
    days_ago: 13
    author: Engine core team
    categories: [C++, Security, Memory Safety]
    description: >-
      Hardening the C++ standard library in release builds cost 0.7% of frame time and exposed 31 memory bugs that
      sanitizers had missed.
    body: |
      A third of the crash reports from our last game were unusable. They pointed into the allocator or the audio
      mixer, long after some other C++ code had written past the end of an array. Our tests ran clean under
      AddressSanitizer, but players load mods and corrupted saves that no test imagines, and the sanitizer is far too
      slow to ship.

      For the latest patch we enabled the standard library's hardening mode in release builds. Indexing a vector, span
      or string view now checks its bounds and traps at once on a violation. Raw pointers carry no length, so we also
      converted 640 functions that took a pointer and a count to take <code>std::span</code>, starting with the code
      that parses files and network packets.

      The first measurement showed frame time up by 2.9%. Nearly all of that came from five loops in the particle and
      animation systems, where the checks prevented the compiler from vectorising. Rewriting four of them as
      range-based loops removed the need for a check. The fifth validates its indices once at load time and uses an
      unchecked accessor with an embarrassing name.

      The final cost is 0.7% of frame time and 1.5% of binary size. During the public beta the checks exposed 31
      distinct memory bugs, each with a stack trace at the guilty line. Two could be triggered by another player in a
      multiplayer lobby, which made them security vulnerabilities.

      Crashes rose in the first week, as silent corruption turned into loud failure, and then fell to 40% below the
      old rate. Bounds checks do nothing for use after free, so they are not memory safety. They are simply the
      cheapest part of it that C++ has to offer.

  - slug: shader-stutter
    title: Hunting shader compilation stutter on 300 different GPUs
    days_ago: 45
    author: Rendering team
    categories: [GPU, Graphics, Vulkan]
    body: |
      The first explosion in our demo froze the game for 180 milliseconds, and the second was perfectly smooth. Nobody
      at the studio had seen the stutter in months, because our drivers had long since cached every shader. Players,
      with 300 different models of GPU and empty caches, saw it at once.

      A game ships its shaders in an intermediate form, and the graphics driver compiles them to GPU machine code when
      a pipeline is created. We created each Vulkan pipeline on first use, in the middle of a frame. Compiling
      everything in advance was not practical, since our materials and render states allow 1.4 million combinations.

      Very few of those combinations ever occur. Test builds now log a description of every pipeline that they create,
      and bots play through each level overnight at every quality setting. The merged log holds 5,200 pipelines. The
      game compiles the 900 needed for the opening while it shows the menu, and the rest on background threads in the
      order that levels use them.

      When a pipeline is still missing, the renderer no longer waits. It draws the object with a slower
      general-purpose shader that is always ready, and swaps in the specialised one a few frames later. The miss is
      reported, so that the next patch can add it to the list.

      Frames longer than 50 milliseconds in the first hour of play fell from 212 to 3 on our mid-range test machine.
      The first launch takes 19 seconds longer, and so does the first after a driver update. Our performance tests now
      delete the driver's shader cache before every run, so that we see what a new player sees.

  - slug: rust-or-cpp-for-tools
    title: "Rust vs C++ for an asset compiler: one year with both"
    days_ago: 210
    author: Tools team
    categories: [Rust, C++, Build Systems]
    body: |
      Our asset compiler turns 400 GB of source art into game data, and its texture and mesh halves needed rewriting
      in the same year. One pair of programmers chose Rust and the other stayed with C++. It was not a controlled
      experiment, but the two programs are of similar size and share a job queue, so the comparison is worth
      recording.

      <h2>Speed</h2>

      There was little to choose at run time. We ported one mesh simplifier both ways, and the two versions finished
      within 3% of each other. Memory layout mattered far more than language. C++ won on incremental builds, at 6
      seconds against 14 for the Rust crate.

      <h2>Bugs</h2>

      Both tools spread their work over 64 cores. The C++ tool had 17 crashes traced to data races or dangling
      references during the year, and each took a median of two days to find. The Rust tool had two, both in unsafe
      code around a vendor's texture encoder. Logic errors were about equally common, as the borrow checker has no
      opinion on whether a normal map is upside down.

      <h2>Living with the engine</h2>

      The C++ tool includes the engine's headers and gets every data layout for free. The Rust tool needed 2,300 lines
      of bindings, along with tests that both sides agree on sizes and offsets. Cargo made third-party libraries much
      easier to add, while our two newcomers to Rust took about six weeks to feel productive.

      <h2>The verdict</h2>

      New standalone tools will be written in Rust, particularly those that parse files or use many threads. Anything
      that links against the engine stays in C++. The boundary between the languages was the expensive part, so we now
      put it at a file format whenever we can.
