use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::kernels::Library;
use crate::{Error, Result};

/// The most storage buffers that a kernel binds, which is what WebGPU promises.
const STORAGE_BUFFERS: u32 = 8;

/// An open device, with the shaders that have been compiled for it. Clones share both.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    lost: Arc<OnceLock<String>>,
    library: Arc<Mutex<Library>>,
    /// The process that opened it. A fork lacks the driver's threads, and would wait for them for ever.
    #[cfg(unix)]
    process: u32,
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Gpu").field(&self.name()).finish()
    }
}

impl Gpu {
    /// Opens the most powerful GPU, and blocks until it is ready. The variable `WGPU_BACKEND` chooses the API.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn new() -> Result<Self> {
        pollster::block_on(Self::request())
    }

    /// Opens the most powerful GPU without blocking, as a browser demands.
    pub async fn request() -> Result<Self> {
        let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
        (options.backends, options.flags) = (wgpu::Backends::PRIMARY, wgpu::InstanceFlags::empty());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wish = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = wgpu::Instance::new(options.with_env()).request_adapter(&wish).await.map_err(|_| {
            let needs = "it takes a driver for Vulkan, Metal or DirectX 12, or a browser with WebGPU";
            let in_docker = " (in Docker, an NVIDIA card also needs `graphics` in NVIDIA_DRIVER_CAPABILITIES)";
            Error::NoAdapter([needs, if cfg!(target_os = "linux") { in_docker } else { "" }].concat())
        })?;
        check_adapter(&adapter, &adapter.limits())?;
        let opened = adapter.request_device(&Self::descriptor(&adapter)).await;
        let (device, queue) = opened.map_err(|cause| Error::NoAdapter(cause.to_string()))?;
        Self::from_device(&adapter, device, queue)
    }

    /// What to ask of an adapter for a device that also draws: all its limits, so that large worlds fit.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            label: Some("federball"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }

    /// Shares a device that is open already. It takes over the device's lost callback; see [`lost`](Self::lost).
    pub fn from_device(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        check_adapter(adapter, &device.limits())?;
        let lost = Arc::new(OnceLock::new());
        let cause = lost.clone();
        device.set_device_lost_callback(move |reason, message| {
            cause.get_or_init(|| if message.is_empty() { format!("{reason:?}").to_lowercase() } else { message });
        });
        Ok(Self {
            device,
            queue,
            info: adapter.get_info(),
            lost,
            library: Arc::default(),
            #[cfg(unix)]
            process: std::process::id(),
        })
    }

    /// The adapter's name and API, such as "NVIDIA H100 (Vulkan)".
    pub fn name(&self) -> String {
        let name = if self.info.name.is_empty() { "GPU" } else { &self.info.name };
        format!("{name} ({:?})", self.info.backend)
    }

    /// Whether the CPU stands in for a GPU, which is far slower than the CPU back end.
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Why the device was lost, if it has been.
    pub fn lost(&self) -> Option<String> {
        self.lost.get().cloned()
    }

    pub(crate) fn library(&self) -> MutexGuard<'_, Library> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn check_alive(&self) -> Result<()> {
        #[cfg(unix)]
        if self.process != std::process::id() {
            let advice = "start processes with the method \"spawn\"";
            return Err(Error::Device(format!("it was opened before this process was forked; {advice}")));
        }
        self.lost().map_or(Ok(()), |cause| Err(Error::Device(format!("the device was lost ({cause})"))))
    }

    /// Collects the device's complaints, which would else be panics.
    pub(crate) fn guard(&self) -> Guard {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let [invalid, internal, memory] =
            [Validation, Internal, OutOfMemory].map(|of| self.device.push_error_scope(of));
        Guard { memory, internal, invalid }
    }

    /// Waits for all that was submitted. A browser does that by itself.
    pub(crate) fn wait(&self) -> Result<()> {
        if cfg!(target_arch = "wasm32") {
            return Ok(());
        }
        // wgpu panics if the device is lost while it waits.
        let poll = std::panic::AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let outcome = std::panic::catch_unwind(poll);
        self.check_alive()?;
        match outcome {
            Ok(polled) => polled.map(drop).map_err(|cause| Error::Device(cause.to_string())),
            Err(_) => Err(Error::Device("the device was lost".into())),
        }
    }
}

/// Error scopes, in the order in which they must end.
pub(crate) struct Guard {
    memory: wgpu::ErrorScopeGuard,
    internal: wgpu::ErrorScopeGuard,
    invalid: wgpu::ErrorScopeGuard,
}

impl Guard {
    /// Ends the scopes at once; what they have caught comes later.
    pub fn complaints(self) -> impl Future<Output = Result<()>> {
        let (memory, internal, invalid) = (self.memory.pop(), self.internal.pop(), self.invalid.pop());
        async {
            if memory.await.is_some() {
                return Err(Error::OutOfMemory("it could not set aside the buffers for this world".into()));
            }
            internal.await.or(invalid.await).map_or(Ok(()), |cause| Err(Error::Device(cause.to_string())))
        }
    }
}

fn check_adapter(adapter: &wgpu::Adapter, limits: &wgpu::Limits) -> Result<()> {
    let name = adapter.get_info().name;
    let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
    if !adapter.get_downlevel_capabilities().flags.contains(needed) {
        Err(Error::NoAdapter(format!("{name} has no compute shaders with indirect dispatch")))
    } else if limits.max_storage_buffers_per_shader_stage < STORAGE_BUFFERS {
        Err(Error::NoAdapter(format!("{name} binds fewer than {STORAGE_BUFFERS} storage buffers at once")))
    } else {
        Ok(())
    }
}
