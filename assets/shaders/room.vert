uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec2 pattern_uv;
in vec4 bearing;  // these three are packed, by view/room.py
in vec2 light_uv;
in vec4 colour;

out vec2 uv;
#ifdef SPOTS
out vec2 plan;
#endif
// Without `centroid`, multisampling would read past a chart's edge. With it, Mesa's software
// renderer gets the perspective wrong; dividing by z, which should be 1, mends that.
centroid out vec3 chart;
centroid out vec4 tint;  // sRGB, and the shine
#ifdef SHINES
out vec3 place;
centroid out vec3 facing;
out vec3 curve;  // the same, but fit to be differenced
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    uv = pattern_uv;
    chart = vec3(light_uv / 65535.0, p3d_Vertex.w);
    tint = vec4(colour.rgb / 255.0, bearing.w * (16.0 / 32767.0));
#ifdef SPOTS
    plan = p3d_Vertex.xy;
#endif
#ifdef SHINES
    place = p3d_Vertex.xyz;
    facing = curve = bearing.xyz / 32767.0;
#endif
}
