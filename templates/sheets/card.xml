{# One Alpha Strike card, 88.9 by 63.5 mm. Lengths are millimetres, and type sizes are points.
   docs/templates.md explains the elements, the blocks and the data in `card`. #}

{% macro figure(caption, value) %}
  <text height="2.6" style="label" align="center">{{ caption }}</text>
  <text size="11" face="bold" align="center">{{ value }}</text>
{% endmacro %}

{# The picture reaches down beside the pips, unless they need the width. #}
{% set many_pips = not card.blank and (card.armor > 15 or card.structure > 15) %}
{% set heat_width = (23 if options.extreme or card.is_aerospace else 25) + (0 if card.has_picture else 12) %}

<column format="1" name="card" margin="1.7" frame="rule" bevel="2.2" inset="1.5">

  <row name="header" height="9.4" after="1.2">
    <column name="names" underline="heavy" inset="0 1.5 0.4 0">
      {% if card.blank %}
      <text height="3" style="label">UNIT</text>
      {% else %}
      <block name="title" height="5.7" inset="0 0 0 0.6"/>
      <row name="under the title" inset="0 0 0 0.6">
        {% if options.pilots == "blank" %}
        <text width="7" style="label">PILOT</text>
        <text width="19" after="1.5" margin="0 0 0.5 0" underline="frame"/>
        {% endif %}
        <text name="subtitle">{{ card.subtitle }}</text>
        <block name="badges" width="fit"/>
      </row>
      {% endif %}
    </column>
    <column name="point value" width="14.5" frame="plate" bevel="1.6" inset="0.6 0.8">
      <text height="2.5" style="label" tracking="{{ 0.03 if card.blank else 0 }}" align="center">
        {% if options.pilots == "blank" and not card.blank %} BASE PV
        {% elif card.pv != card.base_pv %} PV · base {{ card.base_pv }}
        {% else %} PV
        {% endif %}
      </text>
      <text size="15" face="black" align="center">{{ card.pv }}</text>
    </column>
  </row>

  <row name="middle" gap="1.5" after="0.3">
    <column name="figures and pips" gap="0.9">
      <row name="figures" height="19.6" gap="1.5">
        <column name="movement and attack" gap="1">

          <row name="movement" height="8">
            <column width="9" inset="0.4">{{ figure("TYPE", card.type) }}</column>
            <block name="divider" width="0" margin="0.6 0"/>
            <column width="7.5" inset="0.4">{{ figure("SIZE", card.size) }}</column>
            <block name="divider" width="0" margin="0.6 0"/>
            {% if card.is_aerospace %}
            <column inset="0.4">{{ figure("THRUST", card.move) }}</column>
            <block name="divider" width="0" margin="0.6 0"/>
            <column width="16" inset="0.4">{{ figure("THRESHOLD", card.threshold) }}</column>
            {% else %}
            <column inset="0.4">{{ figure("HEXES" if options.hexes else "MOVE", card.move) }}</column>
            <block name="divider" width="0" margin="0.6 0"/>
            <column width="13" inset="0.4">{{ figure("TMM", card.tmm) }}</column>
            {% endif %}
            <column width="9.5" inset="0.4" frame="field">{{ figure("SKILL", card.skill) }}</column>
          </row>

          <row name="attack" gap="1">
            <block name="damage"/>
            {% if card.tracks_heat %}
            <row name="heat" width="{{ heat_width }}" inset="0.6 0">
              <column name="overheat" width="27%">
                <text height="2.7" style="label" align="center">OV</text>
                <text size="13" face="black" align="center">{{ card.overheat }}</text>
              </column>
              <column name="heat scale" gap="0.6">
                <text height="2.7" style="label" align="center">HEAT</text>
                <block name="heat" height="5.4"/>
              </column>
            </row>
            {% elif card.motive_modifier is not none %}
            <block name="motive" width="29.2"/>
            {% elif card.troopers %}
            <column name="troopers" width="16" inset="0.6 0">
              <text height="2.7" style="label" align="center">TROOPERS</text>
              <text size="13" face="black" align="center">{{ card.troopers }}</text>
            </column>
            {% endif %}
          </row>

        </column>
        {% if card.has_picture and many_pips %}
        <block name="picture" width="22.5"/>
        {% endif %}
      </row>
      <block name="pips"/>
    </column>
    {% if card.has_picture and not many_pips %}
    <block name="picture" width="22.5"/>
    {% endif %}
  </row>

  <row name="specials" height="7.6" after="0.6" overline="hairline" inset="0.3 0">
    <text width="10.4" style="label" tracking="0">SPECIAL</text>
    <text size="8.5" face="bold" after="1">
      {% if not card.blank %} {{ card.specials | join(", ") or "–" }} {% endif %}
    </text>
    {% if card.blank %}
    <text width="20" height="3.4" style="label">ROLE</text>
    {% elif card.role %}
    <column name="role" width="fit" min-width="14" max-width="20" inset="0.3 0">
      <text height="2.8" style="label" align="right">ROLE</text>
      <text size="8" face="bold" align="right">{{ card.role }}</text>
    </column>
    {% endif %}
  </row>

  <block name="criticals" height="6.6"/>

</column>
