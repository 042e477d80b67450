name: Marmalade Compute Engineering
company: Marmalade Compute
site_url: https://engineering.marmalade.example/
tagline: How a fictional GPU cloud keeps its machines busy.
format: rss
posts:
  - slug: feeding-the-gpus
    title: The data pipeline that keeps 512 GPUs fed
    days_ago: 1
    author: Training platform team
    categories: [GPU, Machine Learning, Performance]
    description: >-
      Our image training jobs left their GPUs idle for 41% of every step. A four-stage input pipeline cut the idle
      time to 4% and an epoch from 96 minutes to 59.
    body: |
      Image training jobs on our largest cluster left their GPUs idle for 41% of every step, waiting for the next
      batch. Each worker fetched small JPEG files one at a time, decoded them on the CPU and copied the pixels to the
      device. We rebuilt the input path as a data pipeline of four stages, each with a bounded queue in front of the
      next.

      <h2>Stage 1: Pack into shards</h2>

      A nightly job packs millions of small images into shuffled 1 GB shards in object storage. One sequential read
      now replaces about 9,000 separate requests. Workers shuffle the order of shards in each epoch and mix samples in
      a buffer, which gave the same validation accuracy as a full shuffle.

      <h2>Stage 2: Cache on local disk</h2>

      Every node caches shards on its local NVMe disk, staying three shards ahead of the reader. A slow response from
      object storage drains that reserve instead of stalling the step. Because training is synchronous, one stalled
      node used to hold up the other 63.

      <h2>Stage 3: Copy while compressed</h2>

      Batches cross the PCIe bus as compressed bytes, from pinned memory on a separate CUDA stream. The transfer is a
      tenth of its former size, and it overlaps with the computation of the previous step.

      <h2>Stage 4: Decode on the GPU</h2>

      The GPU's hardware JPEG decoder unpacks each image directly into device memory, where one kernel crops and
      normalises it. This took the heaviest work away from the host, whose CPU load fell from 100% to 35%.

      <h2>Results</h2>

      GPU idle time fell from 41% to 4% of each step, and an epoch on 512 GPUs now takes 59 minutes instead of 96. The
      price is 2 GB of GPU memory for decode buffers. We export the depth of every queue as a metric, so when a job
      slows down, the first empty queue names the stage to blame.

  - slug: sharing-gpus-with-mig
    title: Sharing one GPU between seven tenants with MIG
    days_ago: 5
    author: Scheduling team
    categories: [GPU, Kubernetes, Cost]
    body: |
      Notebooks and small inference services held 38% of the GPUs in our fleet while using a median of 9% of their
      compute. Kubernetes hands out whole devices by default, so a model that needs 6 GB of memory occupied an 80 GB
      card. Multi-Instance GPU (MIG) partitions one device into as many as seven isolated slices, one for each tenant.
      We have run it on those cards for six months.

      The device plugin advertises each slice as a resource of its own, and an admission webhook steers small requests
      to the partitioned nodes. The same workloads now run on 140 GPUs instead of 460. That saving is real, but so are
      the costs.

      <h2>Advantages</h2>

      <ul>
      <li><strong>Higher density:</strong> Partitioning moved the same small workloads from 460 GPUs onto 140.</li>
      <li><strong>Steady latency:</strong> Each slice has its own memory bandwidth, so a busy neighbour moves p99
      latency by less than 3%.</li>
      <li><strong>Contained faults:</strong> A tenant that runs out of memory crashes only its own slice of the
      card.</li>
      <li><strong>Shorter queues:</strong> The median wait for a notebook fell from 11 minutes to 40 seconds.</li>
      </ul>

      <h2>Drawbacks</h2>

      <ul>
      <li><strong>No bursting:</strong> A slice cannot borrow idle compute from its neighbours, even when the rest of
      the card is empty.</li>
      <li><strong>Slow reshaping:</strong> Changing the layout of a card means evicting its tenants, which takes about
      6 minutes.</li>
      <li><strong>Stranded capacity:</strong> Fixed slice sizes leave 12% of partitioned memory in pieces that no
      waiting job fits.</li>
      </ul>

      <h2>Where we landed</h2>

      We partition the GPUs that serve notebooks and models under 10 GB, and keep whole cards for training. Offering
      only two layouts, instead of every combination that the hardware allows, cut reshaping from 30 times a day to
      about twice. Time-slicing remains available to teams that trust their neighbours and want to burst, but it gives
      no memory isolation, so it is never the default.

  - slug: finding-slow-gpus
    title: One slow GPU was taxing every training job it touched
    days_ago: 9
    author: Fleet health team
    categories: [GPU, Reliability, Observability]
    body: |
      A customer's training job on 256 GPUs ran 18% slower on Tuesday than it had on Monday, with the same code and
      the same data. Every health check was green. In synchronous training each step ends with an all-reduce, so the
      whole job moves at the pace of its slowest device, and the other 255 look busy while they wait.

      The culprit was a single GPU with a poorly seated cold plate. It passed our 30-second startup test, then reached
      its thermal limit after ten minutes of load and lowered its clock. Utilisation metrics hid the fault, because a
      GPU that spins inside an NCCL collective reports 100% just like one doing useful work.

      <h2>Measure who arrives last</h2>

      We now record how long each rank computes before it enters the collective. A detector compares every rank with
      the median of its job over a window of 200 steps, and flags any that stays more than 5% behind. Comparing peers
      within one job means that the detector needs no baseline for each model.

      A flagged node is cordoned, and the job moves to a warm spare at its next checkpoint. The suspect then runs a
      20-minute burn-in of matrix multiplications and memory copies. If it passes, it returns to the pool, since
      uneven input data can make a healthy rank look slow.

      <h2>What it found</h2>

      In its first quarter the detector flagged 47 of our 6,000 GPUs, and burn-in confirmed 41 of them. Cooling
      explained 26, a PCIe link that had trained at half width explained 11, and the other 4 had failing memory. The
      median time to find a straggler fell from 3 days to 25 minutes, and throughput across large jobs rose by 6%.

  - slug: northern-region
    title: Marmalade opens a northern region with 2,048 liquid-cooled GPUs
    days_ago: 17
    author: Infrastructure team
    categories: [GPU, Announcements]
    description: >-
      Our third region opens today with 2,048 GPUs on one non-blocking network, and a lower price for jobs that can be
      interrupted.
    body: |
      Marmalade Compute today opened its third region, North 1, with 2,048 liquid-cooled GPUs available to all
      customers. The site answers our most common complaint of the past year: jobs that needed more than 256 GPUs
      waited a median of 31 hours for enough machines on the same network.

      The older regions grew in islands of 512 GPUs, joined by links with a quarter of the bandwidth inside an island.
      A large job had to fit within one island or accept slow gradient exchange. North 1 is a single non-blocking
      InfiniBand fabric in which every GPU has a 400 Gb/s port, so the scheduler can assemble a job from any free
      nodes in the building.

      Cold plates carry heat from the processors to a warm-water loop, which lets one rack hold 64 GPUs where air
      cooling allowed 16. Denser racks keep most cables short. In winter the loop passes its heat to a neighbouring
      greenhouse, and the site's power usage effectiveness averaged 1.12 during the preview.

      Twelve customers trained models in the region over eight weeks of preview. Their large jobs waited a median of 2
      hours to start, and a 1,024-GPU run kept 93% of the per-device throughput that it reached on 64.

      The region also introduces an interruptible tier at 45% of the standard price. Interruptible jobs fill the gaps
      that open while the scheduler gathers nodes for a large run, and they receive 120 seconds of notice to write a
      checkpoint. Existing quotas apply in North 1 from today, and copying datasets from our other regions is free for
      the first 90 days.

  - slug: lazy-image-pulls
    title: Starting a 14 GB container in 20 seconds on Kubernetes
    days_ago: 96
    author: Node team
    categories: [Kubernetes, Containers, Performance]
    body: |
      A new Kubernetes node took more than six minutes to start its first pod, and nearly all of that time went to
      pulling a 14 GB container image. Autoscaling was of little use when capacity arrived after the spike had passed.
      Tracing file access showed that a typical container read only 7% of its image before it began to serve.

      A standard image layer is a gzipped tar archive, which cannot be read from the middle. The runtime has to
      download and unpack every layer before the first process starts. We now convert images to a seekable format as
      they enter the registry, and a containerd snapshotter mounts them at once and fetches each file with a range
      request on first use.

      Lazy loading alone was disappointing, because Python imports thousands of small files one after another and each
      import paid for a round trip. The converter therefore runs the container once, records which files it opens, and
      places those together at the front of the layer. The node prefetches that section in a few large requests and
      downloads the remainder in the background.

      The median time from scheduling a pod to readiness on a fresh node fell from 380 seconds to 20. Faster starts
      let us shrink the pool of warm spare nodes from 60 to 15.

      There is one new way to fail. Until the background download finishes, a registry outage surfaces as an I/O error
      inside a running container instead of a clean failure to start. We run a registry mirror in each zone for that
      reason, and databases still pull their images in full.
