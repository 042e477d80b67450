# Paid picks, shown on their topic's page with the referral disclosure. Both of these are fictional.
- topic: gpu
  title: Kernels for the Curious
  url: https://books.example.com/kernels-for-the-curious
  blurb: A fictional workbook that takes one matrix multiplication from a naive loop to a tiled GPU kernel, with a profile at every step.
- topic: gpu
  title: The Idle GPU Clinic
  url: https://courses.example.com/idle-gpu-clinic
  blurb: A fictional short course on reading GPU timelines and finding out what the device is waiting for.
