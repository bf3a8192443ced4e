#include "place.glsl"

uniform sampler2D p3d_Texture0;
uniform vec4 paint;

void main() {
    // The bias picks a sharper mipmap, which keeps distant letters readable.
    pixel = vec4(paint.rgb, texture(p3d_Texture0, uv, -0.6).a);
}
