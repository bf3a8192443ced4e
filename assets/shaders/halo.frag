// The glow around a ball. It lies on a larger sphere, so that the cloth does not cut it in half.

#include "guarded.glsl"
#include "colour.glsl"
#include "trace.glsl"

void main() {
    Pass line = trace();
    float solid = min(1.25 + 2.0 * line.pixel_size, HALO - 0.2);  // bolder on a distant ball
    float strength = 1.0 - ramp(solid, HALO, line.radii);
    pixel = vec4(GLOW, (1.0 - line.cover) * strength * strength);
    float bulge = root(HALO * HALO - line.radii * line.radii);
    gl_FragDepth = depth_of(ball.xyz + ball.w * (line.aside - line.ray * bulge));
}
