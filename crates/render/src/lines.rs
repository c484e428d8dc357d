use periapse_canvas::Segment;
use periapse_shaders::{Frame, SEGMENT_ATTRIBUTES};
use wgpu::TextureFormat;

/// How a line combines with what lies under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Like ink, on any background: a later line covers an earlier one by its alpha.
    #[default]
    Paint,
    /// Like a vector display, on a dark background: the brighter line wins and alpha dims. Order does not
    /// matter, and faint curves show no beads where their segments overlap.
    Light,
}

/// The attachments of the render pass that lines will be drawn in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The format of the pass's one colour attachment.
    pub format: TextureFormat,
    /// The format of its depth attachment, if any. Lines neither test depth nor write it.
    pub depth_format: Option<TextureFormat>,
    /// Its samples per pixel.
    pub sample_count: u32,
}

impl From<TextureFormat> for Target {
    /// A pass with no depth attachment and no multisampling.
    fn from(format: TextureFormat) -> Self {
        Self { format, depth_format: None, sample_count: 1 }
    }
}

/// Draws segments inside a render pass: [`prepare`](Self::prepare) before the pass, then
/// [`draw`](Self::draw) in it.
///
/// It holds one batch of segments, so use one renderer for each batch in a queue submission.
#[derive(Debug)]
pub struct LineRenderer {
    device: wgpu::Device,
    stroke: wgpu::RenderPipeline,
    halo: wgpu::RenderPipeline,
    frame: Frame,
    uniforms: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    instances: wgpu::Buffer,
    count: u32,
}

/// Room for a typical frame, in bytes. The buffer doubles from here when it must.
const FIRST_CAPACITY: u64 = 1 << 18;

const BRIGHTER: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Max,
};

impl LineRenderer {
    /// Builds the pipelines for a [`Target`], or for a bare [`TextureFormat`].
    pub fn new(device: &wgpu::Device, target: impl Into<Target>, blend: Blend) -> Self {
        let target = target.into();
        let uniforms = buffer(device, size_of::<Frame>() as u64, wgpu::BufferUsages::UNIFORM);
        let (bind_group, layout) = bind(device, &uniforms);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("lines"),
            source: wgpu::ShaderSource::Wgsl(periapse_shaders::LINES.into()),
        });
        let builder = Pipelines { device, module, layout, target };
        let brighter = wgpu::BlendState { color: BRIGHTER, alpha: BRIGHTER };
        let stroke = match blend {
            Blend::Paint => {
                builder.build("stroke_quad", "paint", wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            Blend::Light => builder.build("stroke_quad", "light", brighter),
        };
        Self {
            device: device.clone(),
            stroke,
            halo: builder.build("halo_quad", "halo", brighter),
            frame: Frame { linear_target: takes_linear_light(target.format).into(), ..Frame::default() },
            uniforms,
            bind_group,
            instances: buffer(device, FIRST_CAPACITY, wgpu::BufferUsages::VERTEX),
            count: 0,
        }
    }

    /// Uploads `segments`, in pixels from the top left of a viewport of `size`. A halo reaches `glow` pixels
    /// past each; 0 draws none and costs nothing.
    ///
    /// Segments beyond the device's largest buffer (eleven million at least) are left out.
    pub fn prepare(&mut self, queue: &wgpu::Queue, segments: &[Segment], size: [u32; 2], glow: f32) {
        let most_bytes = self.device.limits().max_buffer_size.min(u32::MAX.into());
        let segments = &segments[..segments.len().min(most_bytes as usize / size_of::<Segment>())];
        let bytes: &[u8] = bytemuck::cast_slice(segments);
        if bytes.len() as u64 > self.instances.size() {
            let capacity = (bytes.len() as u64).next_power_of_two().min(most_bytes);
            self.instances = buffer(&self.device, capacity, wgpu::BufferUsages::VERTEX);
        }
        self.count = segments.len() as u32;
        self.frame.size = size.map(|side| side as f32);
        self.frame.glow = glow;
        queue.write_buffer(&self.instances, 0, bytes);
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&self.frame));
    }

    /// Draws what was last prepared. Sets the pass's pipeline, bind group 0 and vertex buffer 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.bind_group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        if self.frame.glow > 0.0 {
            pass.set_pipeline(&self.halo);
            pass.draw(0..4, 0..self.count);
        }
        pass.set_pipeline(&self.stroke);
        pass.draw(0..4, 0..self.count);
    }
}

fn takes_linear_light(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("lines"),
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn bind(device: &wgpu::Device, uniforms: &wgpu::Buffer) -> (wgpu::BindGroup, wgpu::PipelineLayout) {
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("lines"),
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }],
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("lines"),
        layout: &layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
    });
    let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some("lines"),
        bind_group_layouts: &[Some(&layout)],
        immediate_size: 0,
    });
    (group, pipeline_layout)
}

/// What the stroke's pipeline and the halo's have in common.
struct Pipelines<'a> {
    device: &'a wgpu::Device,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    target: Target,
}

impl Pipelines<'_> {
    fn build(&self, vertex: &str, fragment: &str, blend: wgpu::BlendState) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<Segment>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: SEGMENT_ATTRIBUTES,
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: self.target.depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.target.sample_count, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.target.format,
                    blend: Some(blend),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
