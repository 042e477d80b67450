name: Teacup Inference Notes
company: Teacup Inference
site_url: https://notes.teacup.example/
tagline: Serving large language models at a small fictional company.
format: atom
posts:
  - slug: prefix-aware-routing
    title: Routing LLM requests to the replica that remembers them
    days_ago: 2
    author: Serving team
    categories: [LLM, Inference, Performance]
    description: >-
      Round-robin load balancing threw away our prefix cache. Routing by prompt prefix raised the hit rate from 22% to
      81% and cut time to first token by two thirds.
    body: |
      Every turn of a chat sends the whole conversation to the language model again. An inference server can skip the
      part that it has seen before by reusing its KV cache, but our load balancer spread requests evenly over 24
      replicas, so the next turn usually landed on a stranger. Only 22% of prompt tokens came from cache, and most of
      those were system prompts.

      <h2>An index of who knows what</h2>

      The new router splits each prompt into blocks of 256 tokens and hashes every block together with the hash before
      it. Two prompts share a hash only if they agree from the first token up to that point. Replicas report the
      blocks that they store and evict, and the router looks up which one holds the longest match. The first hash is
      salted with the tenant, so customers never share cache entries.

      Always choosing the longest match was a mistake. One customer's popular agent prompt sent a fifth of all traffic
      to a single replica, where the queue cost more than the cache saved. The router now estimates time to first
      token for each candidate, as the queued work plus the uncached part of the prompt, and picks the lowest. A hot
      prefix spills onto a second replica as soon as waiting would be slower than recomputing.

      <h2>What changed</h2>

      The cache hit rate rose from 22% to 81%, and median time to first token fell from 930 milliseconds to 310. With
      less prefill to do, the same LLM traffic now runs on 18 replicas instead of 24. Routing adds about 2
      milliseconds to a request.

      The index is only a hint, which keeps the router simple to operate. A stale entry costs one recomputed prompt,
      and a restarted router rebuilds its view in under a minute.

  - slug: fp8-kv-cache
    title: An 8-bit KV cache doubles the conversations that fit on a GPU
    days_ago: 6
    author: Kernels team
    categories: [GPU, LLM, Inference, Quantization]
    body: |
      Long conversations exhaust GPU memory well before they exhaust GPU compute. Our 8-billion-parameter model stores
      128 KB of attention keys and values for every token, so one conversation of 16,000 tokens occupies about 2 GB.
      After weights and working space, an 80 GB card had room for 28 of them, and further requests queued while the
      tensor cores sat mostly idle.

      We now keep the KV cache in FP8, an 8-bit floating-point format, instead of 16 bits. The attention kernel
      quantizes keys and values as it writes them and converts them back in registers as it reads. Each attention head
      has its own scale factor, because a few heads produce values far larger than the rest and a shared scale cost
      the others their precision.

      Storing the cache in FP8 raised the number of long conversations on one GPU from 28 to 56. Decoding is limited
      by memory bandwidth, so reading half as many bytes helps speed as well. At full load, output throughput per GPU
      rose by 70% on our long-context traffic.

      <h2>What it costs</h2>

      Scores on our short question-answering and coding suites moved by less than the noise between runs. Long-range
      recall did suffer. On retrieval tests beyond 64,000 tokens, accuracy fell from 96% to 93%. The errors were
      mostly near misses, such as two swapped digits in an order number.

      The scale factors also have to be measured. Every new model needs a calibration run of about 40 minutes before
      it can serve from the smaller cache. Calibrating on English prose alone clipped values on source code, so the
      calibration set now mirrors our real mix of requests.

      FP8 is the default for inference requests of up to 64,000 tokens. Longer ones go to a small pool that keeps the
      16-bit cache.

  - slug: speculative-decoding-under-load
    title: Speculative decoding helps until the batch fills up
    days_ago: 10
    author: Serving team
    categories: [LLM, Inference]
    body: |
      Speculative decoding made our LLM twice as fast in a benchmark and 15% slower at the Monday peak. Both
      measurements were correct, and the difference between them was the batch size.

      The technique uses a small draft model to guess several tokens ahead. The large model checks all the guesses in
      one forward pass and keeps them up to the first that it rejects, with a sampling rule that leaves the output
      distribution unchanged. When few requests are running, a pass spends most of its time loading weights, so
      checking five tokens costs little more than generating one.

      A full batch has no such slack. With 96 requests in flight the inference server is close to its compute limit,
      and every rejected guess displaces a token that someone wanted. Acceptance also depends on the task. The large
      model accepted 82% of drafted tokens when editing code and only 48% when writing fiction.

      <h2>Choosing the draft length on every step</h2>

      Our scheduler now keeps a running acceptance rate for each request, along with a table of measured step times
      for each batch size. Before every step it picks the draft length, from zero to six, that gives the most expected
      tokens per millisecond. Quiet periods get long drafts, and at peak the drafts shrink to nothing except for the
      most predictable requests.

      Over a week of production traffic, median time per output token fell from 24 milliseconds to 14, and peak
      throughput stayed within 1% of a server with no speculation. The draft model takes 3 GB of memory that would
      otherwise hold cache. If you evaluate this technique, replay your busiest hour, since a benchmark of one request
      at a time shows only its best side.

  - slug: cuda-graphs
    title: Our GPU was waiting for Python, so we recorded it a CUDA graph
    days_ago: 21
    author: Kernels team
    categories: [GPU, CUDA, Inference, Performance]
    body: |
      Moving our smallest language model to a newer GPU improved its speed by just 4%, although the card has far more
      memory bandwidth. A profile showed a timeline that was mostly gaps. Each decoding step launched 410 kernels,
      many of which finished in a few microseconds, and the Python code could not issue them as fast as the GPU
      completed them.

      A CUDA graph records a sequence of kernel launches once and replays it with a single call. The catch is that a
      replay uses exactly the shapes and memory addresses that were recorded, while an inference batch changes size
      whenever a request arrives or finishes.

      We capture one graph for each of 12 batch sizes and pad every batch up to the next size. Inputs are copied into
      fixed buffers before each replay, and the attention kernel reads sequence lengths from device memory instead of
      taking them as launch arguments. All the graphs share one memory pool, since only one runs at a time.

      The hardest part was removing hidden synchronisation. Our sampler read one value back to the host to check for a
      stop token, which is not allowed during capture. That check now happens one step late, outside the graph, and
      the server discards the extra token.

      A decoding step now takes 2.9 milliseconds instead of 7.8, and the GPU is busy for 94% of it. The recorded
      graphs occupy 600 MB of GPU memory and add 25 seconds to every cold start. Our largest model gained only 6%,
      because its kernels run long enough to hide the cost of launching them. Prompt processing still runs without
      graphs for the same reason.

  - slug: chunked-prefill
    title: Why one long prompt made everyone's tokens stutter
    days_ago: 130
    author: Serving team
    categories: [LLM, Inference, Reliability]
    description: >-
      A single long document could pause every stream on a replica for two seconds. Chunked prefill keeps tokens
      flowing, at a small cost to the long request.
    body: |
      Customers reported that streamed answers from our LLM sometimes froze in the middle of a sentence, although
      average latency looked healthy. The pauses lasted up to two seconds and hit every stream on a replica at the
      same moment. Each one coincided with somebody else submitting a long document.

      LLM inference has two phases. Prefill processes the whole prompt in parallel, and decode then produces one token
      per step. Our scheduler used continuous batching and gave new requests priority, so a prompt of 30,000 tokens
      took over an entire step while 60 other conversations waited for their next word.

      We now give each step a budget of 1,024 tokens. Running conversations are admitted first at one token each, and
      the remainder goes to a slice of whichever prompt is waiting. A long prompt is processed over about 30 steps,
      each slice attending to the cache that earlier slices left behind. The two kinds of work combine well, because
      decode is limited by memory bandwidth and prefill by arithmetic.

      The size of the budget matters. At 256 tokens the streams were perfectly smooth, but long prompts took twice as
      long because every step reloads the model's weights. At 4,096 the stutter was visible again.

      With chunked prefill, the p99 gap between tokens fell from 1,400 milliseconds to 85. Time to first token for the
      longest prompts rose by 14%, which nobody has mentioned, and total throughput improved by 5%. We also changed
      the dashboard to chart the longest gap in each response, since the average had concealed the problem for months.
